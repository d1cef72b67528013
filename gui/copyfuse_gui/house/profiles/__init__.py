"""House profiles, style sheets and the dictionary."""
