"""Combine several reports of one event into one story (Barzilay, Elhadad and McKeown 2002)."""
