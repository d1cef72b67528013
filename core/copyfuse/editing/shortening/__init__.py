"""The steps that only shortening takes."""
