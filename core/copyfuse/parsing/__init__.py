"""The home of spaCy: text in, `Sentence` out."""
