"""The story as text: typing, finding, comments, changes and what is read from it."""
