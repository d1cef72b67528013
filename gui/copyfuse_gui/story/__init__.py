"""Working on the story itself: finding words, comments, changes, counts and printing."""
