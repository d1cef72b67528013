"""The panes around the canvas. They show what the desk holds, and decide nothing."""
