"""Join arcs: the ways in which one sentence can be attached to another."""
