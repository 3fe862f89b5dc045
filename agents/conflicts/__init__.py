"""What is worked out about a conflict with no ORM: who is asked, what they said, and what to advise."""
