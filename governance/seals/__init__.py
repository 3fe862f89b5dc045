"""What a gate's seal holds, and whether the database still agrees with it."""
