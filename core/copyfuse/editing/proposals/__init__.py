"""Candidate arcs: by grammar, and read off the drafter's sentences."""
