"""Punch and checklist items, and what people do to them here. No ORM."""
