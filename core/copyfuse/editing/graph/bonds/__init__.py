"""What may not be cut. `safeguards.bound_units` gathers the rules of the other modules."""
