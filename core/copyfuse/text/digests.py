"""A name for some words that does not give them away."""

import hashlib


def digest(text: str) -> str:
    """Sessions store these to remember what was dismissed, so the recipe must never change."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
