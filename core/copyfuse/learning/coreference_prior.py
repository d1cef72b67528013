"""What grammar and news style say of coreference before any data is seen.

The labelled news is only 29 documents, so training starts from these weights and is pulled back
towards them, not towards zero.
"""

_BY_FAMILY = {
    "pronoun": {
        "distance=0": 1.0,
        "distance=2": -1.5,
        "distance=3": -2.5,
        "before topic": 1.5,
        "before claim": 1.2,
        "before source": 0.8,
        "before object": 0.6,
        "before in_noun": -0.7,
        "before oblique": -0.7,
        "here topic": 1.0,
        "leads after topic": 1.2,
        "commands possessive": 1.5,
        "commands pronoun": 1.0,
        "own object": -3.0,
        "into quotation": -1.0,
        "description": -1.0,
        "collective": -1.5,
        "number unknown": -0.3,
        "perhaps a person": -3.0,
        "perhaps a named person": -0.7,
        "same gender": 1.0,
        "name of other gender": -3.0,
        "speaks again": 1.5,
        "speaks, agent=False": -1.5,
        "topic goes on": 1.5,
        "undergoes, agent": -0.5,
        "just introduced, undergoes": 1.5,
        "just introduced, acts": 0.7,
        "parallel": 1.0,
    },
    "he": {"new": -3.0},
    "it": {"new": -0.5},
    "they": {"new": -1.5},
    "name": {
        "same": 5.0,
        "acronym": 4.0,
        "end, person": 4.0,
        "end": 0.5,
        "start": 2.0,
        "part": -1.0,
        "modifier": -3.0,
        "described": -3.0,
    },
    "definite": {
        "new": 1.0,
        "same_noun": 4.0,
        "lent_noun": 3.5,
        "synonym": 1.0,
        "broader": 1.0,
        "named_group": 1.0,
        "named_person": 0.5,
        "named_alike": 0.5,
        "narrower": -1.0,
        "similar": -1.0,
        "same_class": -2.0,
        "reworded, leads after subject": 2.0,
        "reworded, leads after other": 0.5,
        "reworded at once": -1.5,
        "repeated, new modifiers": -1.5,
        "reworded, new modifiers": -1.0,
        "other modifiers": -2.0,
        "contrasted": -3.0,
        "repeated, other poss": -3.0,
        "repeated, other prep": -3.0,
        "reworded, new poss": -4.0,
        "reworded, other poss": -4.0,
        "reworded, new prep": -2.0,
        "reworded, other prep": -3.0,
    },
    "bare": {
        "same_noun": 1.0,
        "repeated, new modifiers": -2.0,
        "other modifiers": -2.0,
        "repeated, other prep": -2.0,
    },
}

PRIOR = {
    f"{family}: {feature}": weight
    for family, weights in _BY_FAMILY.items()
    for feature, weight in weights.items()
}
