"""Logistic regression's gradient and Hessian, proved, and put to work in Newton's method."""
