"""From a solved tree to a sentence: copy the sources, and write only at the joints."""
