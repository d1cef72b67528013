"""Units, the arcs proposed between them, the editor's choices and a solved tree."""
