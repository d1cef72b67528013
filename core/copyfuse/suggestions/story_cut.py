"""Cut a story to a length, with the set of edits that costs it least."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise

from ortools.sat.python import cp_model

from copyfuse.errors import CopyfuseError
from copyfuse.progress import Progress, unreported
from copyfuse.story.reading import MAY_CLING
from copyfuse.suggestions.analyser import Analyser
from copyfuse.suggestions.finder import Finder
from copyfuse.suggestions.keeping import Kept
from copyfuse.suggestions.offers import Offer, offers_for
from copyfuse.suggestions.outline import Boundaries, Line, Outline
from copyfuse.suggestions.suggestion import Suggestion, SuggestionKind
from copyfuse.text.document import Document
from copyfuse.text.wording import count_words

# Prices are in ordinary words of the story.
_WORD_TOO_MANY, _WORD_TOO_FEW = 200.0, 0.5
# What follows a deleted sentence may lean on it in some way that was not seen, or hardly.
_A_HOLE, _A_RISKY_HOLE = 2.0, 14.0
_NEAR_ENOUGH = 0.002  # of the best price
_ROUNDS = 8  # of choosing, and checking what was chosen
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
        made, words, limit = len(self.suggestions), self.words, self.limit
        if self.before <= limit:
            return f"The story has {self.before:,} words, so it fits in {limit:,} already."
        if not made:
            return f"Nothing can be cut safely, and the story has {words:,} words, not {limit:,}."
        edits = "One edit takes" if made == 1 else f"{made:,} edits take"
        message = f"{edits} the story from {self.before:,} words to {words:,}"
        if words > limit:
            message += f", {words - limit:,} over: the nearest that safe cuts come to {limit:,}"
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
    offers: list[Offer] = []
    for done, line in enumerate(story.numbers):
        progress(_STEP, done, len(story.numbers))
        found = offers_for(finder, story, line)
        found = (o for o in found if not story.is_commented(each.range for each in o.lines))
        offers += (o for o in found if o.saved > 0 and o.identity not in dismissed)
    needs, written = list(_needs(finder, story)), dict[Offer, Suggestion]()
    holes = {
        line: _A_RISKY_HOLE if finder.reading(story).clinging(number, MAY_CLING) else _A_HOLE
        for line, number in story.numbers.items()
    }
    for rounds_left in count(_ROUNDS, -1):
        chosen = _cheapest(offers, holes, needs, before - max_words)
        if not (unwritten := [offer for offer in chosen if offer not in written]):
            break
        for offer in unwritten:
            progress(_STEP, len(story.numbers), len(story.numbers))
            offers.remove(offer)
            if edit := _checked(finder, story, offer):
                offers.append(replace(offer, saved=edit.saved))
                written[offers[-1]] = edit
        if rounds_left <= 0:  # what is worded already, and whole sentences, must do
            offers = [offer for offer in offers if offer in written or offer.deletes]
    edits = sorted(map(written.__getitem__, chosen), key=lambda edit: edit.start)
    return StoryCut(tuple(edits), before, max_words)


def _needs(finder: Finder, story: Outline) -> Iterator[tuple[Line, Line]]:
    """Each sentence, and one that must stay as long as it does."""
    lines, reading = list(story.numbers), finder.reading(story)
    for number, line in enumerate(lines):
        yield from ((line, lines[other]) for other in reading.leans_on(number))
        yield from ((lines[other], line) for other in reading.answers(number))
    yield from finder.introductions(story)


def _checked(finder: Finder, story: Outline, offer: Offer) -> Suggestion | None:
    """An edit that would add a finding is not made. What a deletion strands is in `_needs`."""
    edit = offer.write()
    if edit is None or offer.deletes:
        return edit
    return edit if finder.checked(story, edit, ()).warnings == edit.warnings else None


def _cheapest(
    offers: Sequence[Offer],
    lines: Mapping[Line, float],
    needs: Sequence[tuple[Line, Line]],
    excess: int,
) -> list[Offer]:
    """A knapsack, in which each sentence takes one edit at most.

    `lines` are all of the story's, each with the price of a hole just before it.
    """
    model = cp_model.CpModel()
    taken = {offer: model.new_bool_var("") for offer in offers}
    touching: dict[Line, list[Offer]] = defaultdict(list)
    for offer in offers:
        for line in offer.lines:
            touching[line].append(offer)
    for rivals in touching.values():
        model.add_at_most_one(taken[offer] for offer in rivals)
    for offer in offers:
        for other in touching[offer.relies_on] if offer.relies_on else ():
            model.add_bool_or([~taken[offer], ~taken[other]])
    deleting = {line: [offer for offer in touching[line] if offer.deletes] for line in lines}
    goes = {line: [taken[offer] for offer in own] for line, own in deleting.items()}
    for leaning, needed in needs:
        for is_deleted in goes[needed]:
            model.add_bool_or([~is_deleted, *goes[leaning]])

    holes = []
    for line, following in pairwise(lines):
        for offer in (o for o in deleting[line] if not o.relies_on):
            holes.append((model.new_bool_var(""), lines[following]))
            model.add_bool_or([~taken[offer], holes[-1][0], *goes[following]])

    saved = cp_model.LinearExpr.weighted_sum(list(taken.values()), [o.saved for o in offers])
    over, under = (
        model.new_int_var(0, excess + sum(o.saved for o in offers), "") for _ in range(2)
    )
    model.add(saved + over - under == excess)
    prices = [*(offer.price for offer in offers), _WORD_TOO_MANY, _WORD_TOO_FEW]
    prices += [price for _, price in holes]
    terms = [*taken.values(), over, under, *(hole for hole, _ in holes)]
    model.minimize(cp_model.LinearExpr.weighted_sum(terms, [round(20 * p) for p in prices]))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.relative_gap_limit = _NEAR_ENOUGH
    solver.parameters.catch_sigint_signal = False  # its handler aborts the process on Ctrl-C
    solver.parameters.max_deterministic_time = _EFFORT * (1 + len(offers) / 1000)
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise CopyfuseError("The story is too long to cut at one go. Cut it a part at a time.")
    return [offer for offer in offers if solver.value(taken[offer])]
