"""The board on which reports are combined."""
