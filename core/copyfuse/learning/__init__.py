"""Learning: the shipped weights, house profiles, and the pairs mined from an archive."""
