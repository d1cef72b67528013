"""What a profile prefers, in an editor's words."""

from copyfuse.editing.graph.labels import Join
from copyfuse.editing.graph.roles import Role
from copyfuse.learning.house.profile import Profile
from copyfuse.text.messages import counted
from copyfuse.text.style_sheet import POINTS, StyleSheet

_JOINS = {
    Join.CLAUSE: "two full clauses (“rain fell, and play stopped”)",
    Join.SHARED_SUBJECT: "“and” with the subject said once (“she won and retired”)",
    Join.RELATIVE: "a clause with “who” or “which” (“Lee, who won, retired”)",
    Join.OBJECT_RELATIVE: "a clause about the object (“a book, which critics praised”)",
    Join.WHOSE: "a clause with “whose”",
    Join.WHERE: "a clause with “where” or “when”",
    Join.APPOSITION: "a description between commas (“Lee, a doctor, spoke”)",
    Join.REDUCED_RELATIVE: "a phrase without “which was” (“the mill, built in 1900, closed”)",
    Join.PARTICIPLE: "an -ing phrase (“it crashed, injuring three”)",
    Join.OPENING_PHRASE: "an opening phrase (“Built in 1900, the mill closed”)",
    Join.CLOSING_PHRASE: "a closing phrase (“he was born in Leeds, the son of a miner”)",
    Join.COMMENT: "a comment with “which” (“fares rose, which angered voters”)",
}
_PHRASES = {
    Role.BRACKETS: "words in brackets",
    Role.LINK: "an opening “but” or “however”",
    Role.OPENING: "opening phrases",
    Role.TIME: "times and dates",
    Role.PLACE: "places",
    Role.AMOUNT: "amounts",
    Role.EXAMPLES: "examples",
    Role.OF: "phrases with “of”",
    Role.AGENT: "who a thing was done by",
    Role.ON_NOUN: "details of a person or thing",
    Role.ON_VERB: "details of an action",
    Role.ASIDE: "asides between commas",
    Role.APPOSITION: "descriptions after a name",
    Role.NAME: "a name after a title",
    Role.DEFINING: "clauses that say which one",
    Role.PURPOSE: "purposes",
    Role.SIDE_CLAUSE: "side clauses",
    Role.TAIL: "closing -ing phrases",
    Role.ITEM: "items of a list",
    Role.SECOND_VERB: "a second verb",
    Role.SECOND_CLAUSE: "a second clause",
    Role.CONTRAST: "contrasts",
    Role.ADVERB: "adverbs",
    Role.ADJECTIVE: "adjectives",
    Role.NATIONALITY: "nationalities",
    Role.COMPOUND: "nouns that describe another",
    Role.TITLE: "titles",
}
_WORDS = {f"cut word:in {role}": words for role, words in _PHRASES.items()} | {
    "cut word:late": "the end of a sentence",
    "cut word:about the speaker": "details of the speaker",
    "cut word:name": "names",
    "cut word:figure": "figures",
    "cut word:filler": "filler words",
}
_FELT_IN_A_JOIN, _STRONG_IN_A_JOIN, _FELT_IN_A_WORD = 0.3, 2.0, 0.08
_MOST_NAMED = 5


def preferences(profile: Profile) -> list[str]:
    """The strongest first."""
    changes = profile.changes
    joins = {words: changes.get(f"join:{join}", 0.0) for join, words in _JOINS.items()}
    lines = [
        f"{'Strongly favours' if joins[words] >= _STRONG_IN_A_JOIN else 'Favours'} {words}."
        for words in _strongest(joins, _FELT_IN_A_JOIN)
    ]
    for verb, sign in (("Is quicker to cut", -1), ("Is slower to cut", 1)):
        worths = {words: sign * changes.get(name, 0.0) for name, words in _WORDS.items()}
        if named := _strongest(worths, _FELT_IN_A_WORD):
            lines.append(f"{verb}: {'; '.join(named)}.")
    return lines or ["Has only slight preferences." if changes else "Has no preferences yet."]


def rulings(sheet: StyleSheet) -> list[str]:
    """One line, or none if there is no sheet."""
    points = [(title.lower(), getattr(sheet, point)) for point, (title, _) in POINTS.items()]
    lists = {"preferred": sheet.preferred, "banned": sheet.banned, "accepted": sheet.accepted}
    parts = [f"{title}: {value}" for title, value in points if value]
    parts += [counted(len(words), f"{kind} word") for kind, words in lists.items() if words]
    return [f"Its style sheet has {'; '.join(parts)}."] * bool(parts)


def schooling(profile: Profile) -> str:
    count = len(profile.lessons)
    sources = ["trained on an archive"] * bool(profile.trained)
    sources += [f"learned from {counted(count, 'edit')}"] * bool(count)
    return f"{', and '.join(sources) or 'nothing learned yet'}.".capitalize()


def _strongest(strengths: dict[str, float], least: float) -> list[str]:
    felt = [words for words, strength in strengths.items() if strength >= least]
    return sorted(felt, key=lambda words: -strengths[words])[:_MOST_NAMED]
