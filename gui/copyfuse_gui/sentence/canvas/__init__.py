"""The Graph and Tree tabs."""
