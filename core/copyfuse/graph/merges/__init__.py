"""Merge arcs: proposals that two units are the same thing or the same event."""
