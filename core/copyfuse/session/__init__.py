"""The story, the edits drafted on it, and every change to them."""
