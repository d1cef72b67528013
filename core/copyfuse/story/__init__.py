"""One reading of a whole story: what each sentence is worth, and what leans on what."""
