"""What has been learned about how a desk's records are laid out and put into words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from copyfuse.language.dates import dates_in
from copyfuse.selection.records import Fact, Record, heading_words, key_of, label_of

_NAMING = {"name", "title", "player", "company", "candidate", "person"}


@dataclass(frozen=True)
class Vocabulary:
    """Fields go by their keys throughout."""

    labels: dict[str, str]  # field: what the rules call it
    names: dict[str, str]  # group: the field that names its items
    lists: tuple[str, ...]  # the groups that can have several items in one record
    shared: tuple[str, ...]  # columns that repeat one value down all the rows of a record
    pools: dict[str, str]  # groups with the same fields share rules, as "home or away"
    # The words around a figure, such as "_ rebound": how often it is then each field's value.
    cues: dict[str, dict[str, float]] = field(default_factory=dict)
    units: dict[str, float] = field(default_factory=dict)  # a million, for a column in millions
    # Field, then value: phrases that state it in other words.
    signals: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)

    def facts(self, record: Record) -> list[Fact]:
        facts: dict[tuple[int | None, str, str], Fact] = {}
        for place, item in enumerate(record.items):
            name = item.by_key.get(self.names.get(item.group, ""), "")
            for heading, value in item.values:
                key = key_of(heading)
                if _is_part_of_name(key, value, name) and key != self.names[item.group]:
                    continue
                shared = not item.group and key in self.shared
                fact = Fact(place, "" if shared else name, item.group, key, value, heading)
                facts.setdefault((None if shared else place, key, value), fact)
        return list(facts.values())

    def name_of(self, record: Record) -> str:
        first = min(self.facts(record), key=lambda fact: fact.field not in self.shared)
        return record.id or first.subject or first.value

    def is_name(self, fact: Fact) -> bool:
        return fact.field == self.names.get(fact.group)

    def pool(self, group: str) -> str:
        return self.pools.get(group, group)

    def label(self, key: str) -> str:
        return self.labels.get(key, key)


def _is_part_of_name(key: str, value: str, name: str) -> bool:
    """A column of surnames beside one of full names adds no fact."""
    return "name" in key and value.casefold() in name.casefold()


def survey(records: Sequence[Record]) -> Vocabulary:
    """All that can be told from the records alone."""
    labels: dict[str, str] = {}
    columns: dict[str, dict[str, list[list[str]]]] = defaultdict(lambda: defaultdict(list))
    lists = set()
    for record in records:
        lists |= {g for g, count in Counter(i.group for i in record.items).items() if count > 1}
        own: dict[tuple[str, str], list[str]] = defaultdict(list)
        for item in record.items:
            for heading, _ in item.values:
                if key_of(heading) not in labels:
                    labels[key_of(heading)] = label_of(heading)
            for key, value in item.by_key.items():
                own[item.group, key].append(value)
        for (group, key), values in own.items():
            columns[group][key].append(values)
    shared = [
        key
        for key, column in columns.get("", {}).items()
        if any(len(values) > 1 for values in column)
        and all(len(set(values)) == 1 for values in column)
    ]
    names = {}
    for group, fields in columns.items():
        fitness = {
            key: _fitness_as_name(labels[key], column)
            for key, column in sorted(fields.items())
            if group or key not in shared
        }
        if fitness and max(fitness.values()) > 0:
            names[group] = max(fitness, key=fitness.__getitem__)
    alike: dict[frozenset[str], list[str]] = defaultdict(list)
    for group in sorted(set(columns) - lists - {""}):
        alike[frozenset(columns[group])].append(group)
    pools = {group: " or ".join(own) for own in alike.values() if len(own) > 1 for group in own}
    return Vocabulary(labels, names, tuple(sorted(lists)), tuple(sorted(shared)), pools)


def _fitness_as_name(label: str, column: list[list[str]]) -> float:
    """A name is a few words that tell the items of a record apart. Its heading may say so."""
    values = [value for own in column for value in own]
    wordy = [v for v in values if v.upper() != v.lower() and not dates_in(v) and len(v.split()) < 9]
    apart = sum(len(set(own)) for own in column) / len(values)
    variety = len(set(wordy)) / len(values)
    headed = not _NAMING.isdisjoint(heading_words(label))
    if len(wordy) < 0.8 * len(values) or apart < 0.8:
        return 0
    if not headed and len(values) == len(column) and variety < 0.5:
        return 0
    length = min(20, sum(map(len, wordy)) / len(wordy))
    return len(values) * (apart + headed + (label == "name") + variety / 2 + length / 20)
