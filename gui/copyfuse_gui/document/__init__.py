"""The open sessions: undo, files, saving, exporting and solving the draft on show."""
