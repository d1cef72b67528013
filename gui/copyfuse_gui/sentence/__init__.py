"""Fusing or shortening one selection, and steering the result."""
