"""Signed bundles of files: writing one, and checking one with no database."""
