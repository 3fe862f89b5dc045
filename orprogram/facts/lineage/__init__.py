"""What each accepted result rests on, and what follows when that changes."""
