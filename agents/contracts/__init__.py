"""A specialist's contract: its rules, the changes that people make to it, and their checks. No ORM."""
