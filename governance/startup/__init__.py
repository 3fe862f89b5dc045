"""Starting the plant up, one area at a time."""
