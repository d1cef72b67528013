"""For developers: rebuild the weights and adapters that ship with Copyfuse."""
