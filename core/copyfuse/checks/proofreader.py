"""The home of Harper, whose dictionaries and grammar rules propose what may be a slip."""

import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from copyfuse.text.word_lists import word_set

if TYPE_CHECKING:
    from harper import Lint, Linter

BRITISH, AMERICAN = "British", "American"

# Harper's other kinds are matters of taste or of typography.
_KINDS = word_set(
    """Agreement BoundaryError Eggcorn Grammar Malapropism Miscellaneous Nonstandard Spelling Typo
    Usage WordChoice Punctuation Capitalization"""
)
# These were wrong, or fussy, nearly every time that they spoke in 200,000 words of published news.
_NOISY = word_set(
    """AdjectiveOfA AvoidCurses CommaFixes CompoundNouns Damages DiscourseMarkers DisjointPrefixes
    FindOut Holidays InDemandInDepth LongSentences MassNouns MergeWords MissingPreposition
    NotablePlaces OkToOkay OneOfTheSingular OrthographicConsistency OutOfDate OxfordComma
    QuantifierNumeralConflict RegularIrregulars RoadMap SentenceCapitalization SplitWords
    SubjunctiveWasToWere SufficeItToSay TheHowWhy TransposedSpace UnclosedQuotes UpdatePlaceNames
    UseTitleCase ViciousCircle WellBeing Worldwide WrongNegative YeaToYeah"""
)
# Our own rules see the parse and how a word is said, and raise fewer false alarms.
_DONE_HERE = word_set("AnA RepeatedWords SpellCheck")
_SET_PHRASES = word_set("Eggcorn Malapropism")
_LOCK = threading.Lock()  # a Linter cannot be used by two threads at once


@dataclass(frozen=True, slots=True)
class ProofQuery:
    """Harper would put one of `fixes` in place of `start` up to `end`."""

    start: int
    end: int
    fixes: tuple[str, ...]
    is_a_set_phrase: bool


@lru_cache(maxsize=50_000)
def corrections(word: str, dialect: str) -> tuple[str, ...] | None:
    """None for a word that the dictionary has. Otherwise its nearest, if any are near."""
    with _LOCK:
        lints = _speller(dialect).lint(word.replace("’", "'"), language="plaintext")
    return tuple(s.replacement_text for s in lints[0].suggestions) if lints else None


def is_a_word(word: str, dialect: str = "") -> bool:
    """In that dialect, or else in either."""
    dialects = [dialect] if dialect else [BRITISH, AMERICAN]
    return any(corrections(word, each) is None for each in dialects)


@lru_cache(maxsize=10_000)
def queries(sentence: str) -> tuple[ProofQuery, ...]:
    """Those that come with a fix."""
    # One character for one, so that places hold. Rust cannot take half a surrogate.
    plain = "".join(" " if c.isspace() else c for c in sentence.encode(errors="replace").decode())
    with _LOCK:
        lints = _grammarian().lint(plain, language="plaintext", dedup=False)
    return tuple(_query(lint) for lint in lints if lint.lint_kind in _KINDS and lint.suggestions)


def _query(lint: "Lint") -> ProofQuery:
    from harper import SuggestionKind

    fixes = (
        lint.problem_text * (each.kind == SuggestionKind.INSERT_AFTER) + each.replacement_text
        for each in lint.suggestions
    )
    return ProofQuery(lint.span.start, lint.span.end, tuple(fixes), lint.lint_kind in _SET_PHRASES)


@cache
def _speller(dialect: str) -> "Linter":
    from harper import Dialect, Linter  # its dictionary takes a second or two to build

    linter = Linter(Dialect.BRITISH if dialect == BRITISH else Dialect.AMERICAN)
    linter.set_lint_config({name: name == "SpellCheck" for name in linter.get_lint_config()})
    return linter


@cache
def _grammarian() -> "Linter":
    from harper import Linter

    linter = Linter()
    linter.set_lint_config(
        {
            name: is_on and name not in _NOISY | _DONE_HERE and not name.startswith("Expand")
            for name, is_on in linter.get_default_lint_config().items()
        }
    )
    return linter
