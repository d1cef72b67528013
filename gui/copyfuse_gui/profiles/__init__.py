"""House profiles in the window."""
