"""Source text, its sentences and their parses, as plain frozen values."""
