"""Find a desk's merges, splits and cuts in its archive (Elsner and Santhanam 2011)."""
