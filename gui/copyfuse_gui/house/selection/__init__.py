"""The rules of what the desk reports, and the record that a story is held against."""
