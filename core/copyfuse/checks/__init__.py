"""Findings and readability scores for a story, and what an edit does to them."""
