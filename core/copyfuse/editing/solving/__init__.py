"""The home of OR-Tools: one integer program over units and arcs."""
