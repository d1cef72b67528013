"""Word documents. python-docx opens and creates them; it has no model of tracked changes."""
