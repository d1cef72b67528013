"""Readability scores: the features of Pitler et al. (2010) and Lin et al. (2012), ranked."""
