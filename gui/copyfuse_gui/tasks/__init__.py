"""Background work, and the process that holds the models."""
