"""Whose work a request in plain words is, and what a question asks. Nothing here reads the database."""
