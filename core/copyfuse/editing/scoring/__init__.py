"""Named features and their weights."""
