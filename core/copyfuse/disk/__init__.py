"""Locks and one-step replacement, for everything that saves a file."""
