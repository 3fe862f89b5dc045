"""Canary questions: what a specialist is asked about its work, and how code marks the answers."""
