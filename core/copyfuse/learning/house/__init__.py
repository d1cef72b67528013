"""House profiles: what a desk likes, learned from its archive and its daily edits."""
