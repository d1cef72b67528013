"""The ways to choose a cut. All of them are held to the same grammar, guards and limit."""

from enum import StrEnum


class Method(StrEnum):
    JOINT = "joint"  # words, their path and their tree at once (Thadani and McKeown 2013)
    RULES = "rules"  # the other three are from Wang et al. (2013)
    SEQUENCE = "sequence"
    TREE = "tree"
