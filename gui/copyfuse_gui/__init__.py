"""The Copyfuse window."""
