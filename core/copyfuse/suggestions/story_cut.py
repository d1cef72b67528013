"""Cut a story to a length, with the set of edits that costs it least."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from ortools.sat.python import cp_model

from copyfuse.errors import CopyfuseError
from copyfuse.progress import Progress, unreported
from copyfuse.suggestions.analyser import Analyser
from copyfuse.suggestions.keeping import Kept
from copyfuse.suggestions.offers import Offer, offers_for
from copyfuse.suggestions.outline import Boundaries, Outline
from copyfuse.suggestions.suggestion import Range, Suggestion, SuggestionKind
from copyfuse.text.document import Document
from copyfuse.text.wording import count_words

# Prices are in ordinary words of the story.
_WORD_TOO_MANY, _WORD_TOO_FEW = 200.0, 30.0
_FINDING = 8.0
_ROUNDS = 3  # of choosing, and checking what was chosen
_EFFORT = 2.0  # in CP-SAT's repeatable units, each roughly a second
_STEP = "Pricing the cuts"


@dataclass(frozen=True, slots=True)
class StoryCut:
    suggestions: tuple[Suggestion, ...]  # in reading order; no two share a sentence
    before: int  # words, headings and all
    limit: int

    @property
    def words(self) -> int:
        return self.before - sum(suggestion.saved for suggestion in self.suggestions)

    @property
    def fits(self) -> bool:
        return self.words <= self.limit

    @property
    def message(self) -> str:
        count, words, limit = len(self.suggestions), self.words, self.limit
        if self.before <= limit:
            return f"The story has {self.before:,} words, so it fits in {limit:,} already."
        if not count:
            return f"Nothing can be cut safely, and the story has {words:,} words, not {limit:,}."
        edits = "One edit takes" if count == 1 else f"{count:,} edits take"
        message = f"{edits} the story from {self.before:,} words to {words:,}"
        if words != limit:
            side = "over" if words > limit else "under"
            message += (
                f", {abs(words - limit):,} {side}: the nearest that safe cuts come to {limit:,}"
            )
        whole = sum(edit.kind is SuggestionKind.DELETION for edit in self.suggestions)
        going = "one whole sentence" if whole == 1 else f"{whole:,} whole sentences"
        return f"{message}. That deletes {going}." if whole else f"{message}."


def cut_story(
    analyser: Analyser,
    document: Document,
    max_words: int,
    *,
    dismissed: Collection[str] = (),
    boundaries: Boundaries | None = None,
    keep: Sequence[Kept] = (),
    progress: Progress = unreported,
) -> StoryCut:
    """Raising in `progress` cancels. Asking again, with more `dismissed`, is quick."""
    if max_words < 1:
        raise CopyfuseError("A story cannot be cut to less than one word.")
    before = count_words(document.text)
    if before <= max_words:
        return StoryCut((), before, max_words)
    story, finder = Outline(document, boundaries, keep), analyser.finder
    lines = list(story.lines())
    offers: list[Offer] = []
    for done, line in enumerate(lines):
        progress(_STEP, done, len(lines))
        found = offers_for(finder, story, line)
        offers += (offer for offer in found if offer.edit.identity not in dismissed)
    places, excess = [line.range for line in lines], before - max_words
    small = [offer for offer in offers if not offer.is_last_resort]
    if _saved(_cheapest(small, places, excess)) >= excess:
        offers = small
    for rounds_left in reversed(range(_ROUNDS)):
        chosen = _cheapest(offers, places, excess)
        checked = {}
        for offer in chosen:
            progress(_STEP, len(lines), len(lines))
            # Alone, a sentence that goes with all after it would seem to strand them.
            alone = not offer.needs_the_rest_gone
            checked[offer] = finder.checked(story, offer.edit, ()) if alone else offer.edit
        doubted = {offer for offer in chosen if checked[offer].warnings != offer.edit.warnings}
        if not doubted or not rounds_left:
            break
        offers = [
            replace(offer, edit=checked[offer], price=offer.price + _FINDING)
            if offer in doubted
            else offer
            for offer in offers
        ]
    edits = sorted(checked.values(), key=lambda edit: edit.start)
    return StoryCut(tuple(edits), before, max_words)


def _saved(offers: Sequence[Offer]) -> int:
    return sum(offer.edit.saved for offer in offers)


def _cheapest(offers: Sequence[Offer], sentences: Sequence[Range], excess: int) -> list[Offer]:
    """A knapsack, in which each sentence takes one edit at most."""
    model = cp_model.CpModel()
    taken = {offer: model.new_bool_var("") for offer in offers}
    touching: dict[Range, list[Offer]] = {sentence: [] for sentence in sentences}
    for offer in offers:
        for sentence in offer.edit.ranges:
            touching[sentence].append(offer)
    for rivals in touching.values():
        model.add_at_most_one(taken[offer] for offer in rivals)
    for offer in offers:
        for other in touching[offer.relies_on] if offer.relies_on else ():
            if not other.edit.confident:
                model.add_bool_or([~taken[offer], ~taken[other]])
    _cut_from_the_bottom(model, taken, touching)

    saved = cp_model.LinearExpr.weighted_sum(list(taken.values()), [o.edit.saved for o in offers])
    over, under = (model.new_int_var(0, excess + _saved(offers), "") for _ in range(2))
    model.add(saved + over - under == excess)
    prices = [*(offer.price for offer in offers), _WORD_TOO_MANY, _WORD_TOO_FEW]
    terms = [*taken.values(), over, under]
    model.minimize(cp_model.LinearExpr.weighted_sum(terms, [round(20 * p) for p in prices]))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False  # its handler aborts the process on Ctrl-C
    solver.parameters.max_deterministic_time = _EFFORT * (1 + len(offers) / 1000)
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise CopyfuseError("The story is too long to cut at one go. Cut it a part at a time.")
    return [offer for offer in offers if solver.value(taken[offer])]


def _cut_from_the_bottom(
    model: cp_model.CpModel,
    taken: dict[Offer, cp_model.IntVar],
    touching: dict[Range, list[Offer]],
) -> None:
    """A sentence that later ones lean on may go only if they all do."""
    rest_is_gone = model.new_constant(1)
    for offers in reversed(touching.values()):
        deletions = [offer for offer in offers if offer.edit.kind is SuggestionKind.DELETION]
        for offer in deletions:
            if offer.needs_the_rest_gone:
                model.add_implication(taken[offer], rest_is_gone)
        gone_from_here = model.new_bool_var("")
        model.add_implication(gone_from_here, rest_is_gone)
        model.add_bool_or([~gone_from_here, *(taken[offer] for offer in deletions)])
        rest_is_gone = gone_from_here
