"""Prints the built site as one PDF: `document` joins the pages, and `printing` drives Chromium."""
