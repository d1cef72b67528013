"""Everything that a profile may have an opinion on, and how strong an opinion.

The list is closed. So no name in a profile can carry a word of the copy, and none can reach a
weight that guards the meaning.
"""

from dataclasses import dataclass
from enum import StrEnum

from copyfuse.editing.graph.labels import STOPS, Join
from copyfuse.editing.graph.roles import Role
from copyfuse.weights import Features


class Task(StrEnum):
    FUSION = "fusion"
    SHORTENING = "shortening"


@dataclass(frozen=True, slots=True)
class Taste:
    least: float
    most: float
    spread: float  # how far a desk is expected to stray from the shipped weight


MOST_FOR_A_JOIN = 7.0  # a lost word costs 18
LEAST_FOR_A_WORD, MOST_FOR_A_WORD = -0.6, 4.0  # an ordinary word is worth about 1.5
MOST_FOR_A_GAP = 0.6
_MOST_FOR_A_LAYOUT = 0.25

# These are chosen for who said what, or for want of anything better, and never by taste.
_RULED = {*STOPS.values(), Join.APART, Join.CONTINUATION, Join.QUOTATION}
_RULED |= {Join.SHARED_SPEAKER, Join.ATTRIBUTION}
# Joins that an editor would call the same share a name.
STYLES = {join: join for join in Join if join not in _RULED} | {
    Join.SHARED_AUXILIARY: Join.SHARED_SUBJECT,
    Join.WHEN: Join.WHERE,
}
_TRAITS = (
    "reversed",
    "at the end",
    "inside",
    "tenses differ",
    *(f"{part} is {size}" for part in ("host", "guest") for size in ("short", "middling", "long")),
    *(f"{part} is {verb}" for part in ("host", "guest") for verb in ("be", "active", "passive")),
    *(f"subject is {subject}" for subject in ("he", "it", "they", "this", "other")),
)
# Profiles of the first release may hold these too. They are read and kept, and steer nothing.
_RETIRED_STYLES = ("adverbial",)
_RETIRED_LAYOUTS = (
    "one list of verbs",
    "keep the first and",
    "opening phrase last",
    "detail first",
    "new detail first",
    "new adjective last",
    "detail at the other end",
)
_WORDS = (
    *(f"in {role}" for role in Role),
    *("late", "layers", "about the speaker", "content", "name", "figure", "date", "filler"),
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "NOUN", "PRON", "PROPN", "VERB"),
)
_NEVER_CHEAPER = ("figure", *(f"in {r}" for r in (Role.CONTRAST, Role.DEFINING, Role.AMOUNT)))
_GAPS = ("cut gap", "cut gap:at the start", "cut gap:at the end", "cut gap:between pauses")

TASTES = {
    # A join is only ever favoured. Marking one down would promote its unsafe rivals too.
    **{
        f"join:{style}": Taste(0.0, MOST_FOR_A_JOIN, 4.0)
        for style in (*STYLES.values(), *_RETIRED_STYLES)
    },
    **{
        f"join:{style}|{trait}": Taste(-1.0, 1.0, 0.3)
        for style in (*STYLES.values(), *_RETIRED_STYLES)
        for trait in _TRAITS
    },
    **{
        f"wording:{name}": Taste(-_MOST_FOR_A_LAYOUT, _MOST_FOR_A_LAYOUT, 0.3)
        for name in _RETIRED_LAYOUTS
    },
    **{f"cut word:{name}": Taste(LEAST_FOR_A_WORD, MOST_FOR_A_WORD, 0.2) for name in _WORDS},
    **{f"cut word:{name}": Taste(0.0, MOST_FOR_A_WORD, 0.2) for name in _NEVER_CHEAPER},
    **dict.fromkeys(_GAPS, Taste(-MOST_FOR_A_GAP, MOST_FOR_A_GAP, 0.3)),
}


def task_of(name: str) -> Task:
    return Task.SHORTENING if name.startswith("cut ") else Task.FUSION


def tastes_in(features: Features) -> dict[str, float]:
    """The engine's features under a profile's names, without any that it has no opinion on."""
    found = {}
    for name, value in features.items():
        if name.startswith("join:"):
            kind, bar, trait = name.removeprefix("join:").partition("|")
            join = kind.removesuffix(" reversed")
            style = f"join:{STYLES.get(Join(join))}"
            found[f"{style}{bar}{trait}"] = value
            found[f"{style}|reversed"] = kind != join
        else:
            found[name] = value
    return {name: float(value) for name, value in found.items() if value and name in TASTES}
