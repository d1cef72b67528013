"""Learning from the desk: its archive of edits, and which facts it reports."""
