"""Combining reports in the window: the board of themes, and the draft beside it."""
