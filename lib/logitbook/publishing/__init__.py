"""Turns the book's sources into a site and into notebooks. Reached through the command line."""
