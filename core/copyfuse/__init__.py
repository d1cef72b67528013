"""Join and shorten sentences without inventing a word."""
