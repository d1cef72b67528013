"""The two classifiers of Wang et al. (2013): a CRF over the words, and MaxEnt over the tree.

Libraries train them. Their weights are shipped as plain data, and applied here.
"""

import numpy as np
from numpy.typing import NDArray

from copyfuse.editing.graph.clauses import is_content
from copyfuse.editing.graph.model import Unit
from copyfuse.editing.graph.vocabulary import NEGATIONS
from copyfuse.editing.scoring.cutting import CutFeatures
from copyfuse.weights import Weights

TAGS = ("B", "I", "O")  # begins a kept stretch, is inside one, is cut
FATES = ("whole", "part", "gone")  # of a phrase


def _own_traits(reading: CutFeatures, unit: Unit) -> list[str]:
    return [
        f"pos={unit.head.pos}",
        f"label={unit.label}",
        f"role={reading.roles.get(unit, 'bound')}",
    ]


def traits(reading: CutFeatures, unit: Unit) -> list[str]:
    """The paper's basic, syntactic and rule features. A unit's role stands in for its rules."""
    forest = reading.forest
    sentence, above = forest.whole_sentence(unit.source), forest.ancestors(unit)
    start, end = unit.index - sentence[0].index, sentence[-1].index - unit.index
    flags = {
        "bias": True,
        "capital": unit.text[0].isupper(),
        "content": is_content(unit),
        "negation": unit.head.norm in NEGATIONS,
        "speaker": unit in reading.speakers,
        **{f"first {n}": start < n for n in (1, 3, 5)},
        **{f"last {n}": end < n for n in (1, 3, 5)},
        **{f"deeper than {n}": len(above) > n for n in (0, 3, 5)},
    }
    found = [name for name, holds in flags.items() if holds] + _own_traits(reading, unit)
    found += [
        f"{kin} label={u.label}" for kin, u in zip(("head", "head's head"), above, strict=False)
    ]
    found += sorted({f"in {reading.roles[u]}" for u in above if u in reading.roles})
    if start:
        found += [f"left {t}" for t in _own_traits(reading, forest.units[unit.index - 1])]
    if end:
        found += [f"right {t}" for t in _own_traits(reading, forest.units[unit.index + 1])]
    return found


def node_traits(reading: CutFeatures, unit: Unit, sibling: str) -> list[str]:
    """`sibling` is the fate of the dependent before this one, or "" for the first."""
    phrase = reading.forest.phrase(unit)
    last = reading.forest.whole_sentence(unit.source)[-1]
    shape = [f"size={len(phrase).bit_length()}", f"ends={phrase[-1] is last}", f"sibling={sibling}"]
    return [*traits(reading, unit), *shape]


def _scores(
    weights: Weights, model: str, labels: tuple[str, ...], found: list[str]
) -> NDArray[np.float64]:
    values = weights.values
    return np.array(
        [sum(values.get(f"{model} {label}:{t}", 0.0) for t in found) for label in labels]
    )


def keep_chances(reading: CutFeatures, weights: Weights) -> dict[Unit, float]:
    """Each unit's marginal chance of being kept, by forward and backward passes."""
    steps = np.exp([[weights.values.get(f"crf {a}>{b}", 0.0) for b in TAGS] for a in TAGS])
    chances = {}
    for top in reading.forest.tops:
        units = reading.forest.phrase(top)
        own = np.exp([_scores(weights, "crf", TAGS, traits(reading, unit)) for unit in units])
        forward, backward = own.copy(), np.ones_like(own)
        for at in range(1, len(units)):
            forward[at] *= forward[at - 1] @ steps / forward[at - 1].sum()
            backward[-at - 1] = steps @ (own[-at] * backward[-at]) / backward[-at].sum()
        for unit, both in zip(units, forward * backward, strict=True):
            chances[unit] = float(1 - both[TAGS.index("O")] / both.sum())
    return chances


def fate_log_chances(
    reading: CutFeatures, unit: Unit, sibling: str, weights: Weights
) -> dict[str, float]:
    scores = _scores(weights, "maxent", FATES, node_traits(reading, unit, sibling))
    return dict(zip(FATES, map(float, scores - np.logaddexp.reduce(scores)), strict=True))
