"""Negotiations and talks: their rules, prompts and checks, with no ORM."""
