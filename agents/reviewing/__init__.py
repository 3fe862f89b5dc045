"""Peer review and trust, with no ORM."""
