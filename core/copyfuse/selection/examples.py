"""Turn records and their stories into examples: each fact, and whether it was reported."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from copyfuse.progress import Progress
from copyfuse.selection.cues import learn_cues
from copyfuse.selection.figures import StoryFigure
from copyfuse.selection.induction import Conditions, PastFact, cluster_values
from copyfuse.selection.matching import Matcher
from copyfuse.selection.records import Fact, Record
from copyfuse.selection.rules import all_hold, values_around
from copyfuse.selection.signals import Phrasing, phrases_in
from copyfuse.selection.values import number_in
from copyfuse.selection.vocabulary import Vocabulary, survey

DataPath = tuple[str, str]  # a group and a field: the paper's data path

_CUE_STORIES = 1000  # enough to learn the wording, which is held in memory meanwhile


@dataclass(frozen=True)
class FactEvidence:
    vocabulary: Vocabulary
    examples: dict[DataPath, list[PastFact]]
    clusters: dict[DataPath, list[Conditions]]  # only where the wording changes with the cluster


def gather_evidence(records: Sequence[Record], progress: Progress) -> FactEvidence:
    stride = -(-len(records) // _CUE_STORIES)
    vocabulary = _with_cues(records[::stride], survey(records), progress)
    vocabulary, clusters = _with_signals(records[::stride], vocabulary, progress)
    examples: dict[DataPath, list[PastFact]] = defaultdict(list)
    for number, record in enumerate(records):
        progress("Finding what was reported", number, len(records))
        matcher = Matcher(record, vocabulary)
        exact: Counter[Fact] = Counter()
        reported: Counter[Fact] = Counter()
        for text in record.texts:
            mentions = matcher.mentions(text)
            exact.update({mention.fact for mention in mentions if mention.exact})
            reported.update({mention.fact for mention in mentions})
        around: dict[int, dict[str, str]] = {}
        for fact in matcher.facts:
            values = around.get(fact.item, {})
            if values.get(fact.field) != fact.value:
                values = around[fact.item] = values_around(fact, record)
            example = PastFact(number, values, len(record.texts), exact[fact], reported[fact])
            examples[vocabulary.pool(fact.group), fact.field].append(example)
    return FactEvidence(vocabulary, dict(examples), clusters)


def _with_cues(records: Sequence[Record], vocabulary: Vocabulary, progress: Progress) -> Vocabulary:
    places: list[StoryFigure] = []
    for number, record in enumerate(records):
        progress("Matching figures", number, len(records))
        matcher = Matcher(record, vocabulary)
        for text in record.texts:
            places += [p for passage in matcher.read_values(text) for p in matcher.places(passage)]
    return learn_cues(places, vocabulary)


def _with_signals(
    records: Sequence[Record], vocabulary: Vocabulary, progress: Progress
) -> tuple[Vocabulary, dict[DataPath, list[Conditions]]]:
    rows: dict[str, list[tuple[set[str], int, int, dict[str, str], set[str]]]] = defaultdict(list)
    serial = 0
    for number, record in enumerate(records):
        progress("Reading the wording", number, len(records))
        matcher = Matcher(record, vocabulary)
        sizes = Counter(item.group for item in record.items)
        for text in record.texts:
            passages = matcher.read_values(text)
            matcher.read_figures(passages)
            for at, item in enumerate(record.items):
                is_named = sizes[item.group] > 1 and item.group in vocabulary.names
                own = [passage for passage in passages if not is_named or at in passage.about]
                exact = {m.fact.field for p in own for m in p.mentions if m.fact.item == at}
                row = (phrases_in(own), serial + at, number, item.by_key, exact)
                rows[vocabulary.pool(item.group)].append(row)
        serial += len(record.items)

    clusters: dict[DataPath, list[Conditions]] = {}
    signals: dict[str, dict[str, tuple[str, ...]]] = {}
    for group, members in rows.items():
        phrases, items, numbers, values, stated = zip(*members, strict=True)
        phrasing = Phrasing(phrases, items, numbers)
        keys = sorted({key for own in values for key in own} - set(vocabulary.names.values()))
        worded = {}
        for done, key in enumerate(keys):
            progress(f"Comparing the wording of {group or 'the records'}", done, len(keys))
            column = [own.get(key, "") for own in values]
            classes = cluster_values(key, list(filter(None, column)))
            places = {value: _class_of(key, value, classes) for value in set(column)}
            if phrasing.changes_with([places[value] for value in column]):
                clusters[group, key] = classes
                if sum(number_in(value) is not None for value in places) <= len(places) / 2:
                    worded[key] = [value.casefold() for value in column]
        for key, found in phrasing.signals(worded, stated).items():
            signals[key] = found | signals.get(key, {})
    return replace(vocabulary, signals=signals), clusters


def _class_of(key: str, value: str, classes: list[Conditions]) -> int:
    fitting = (at for at, own in enumerate(classes) if all_hold(own, {key: value}))
    return next(fitting) if value else -1
