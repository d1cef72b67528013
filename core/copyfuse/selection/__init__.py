"""Which facts of a record a desk reports (Duboue and McKeown 2003)."""
