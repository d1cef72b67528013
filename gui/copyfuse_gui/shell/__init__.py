"""The main window, and what stands round its panes."""
