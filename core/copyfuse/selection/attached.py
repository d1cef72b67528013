"""The file of records that is attached to a story, and which of them is the story's."""

from dataclasses import dataclass
from pathlib import Path

from copyfuse.selection.drafts import numbered_records
from copyfuse.selection.reading import load_records, read_within_limit
from copyfuse.selection.records import Record, key_of
from copyfuse.selection.rules import RuleSet
from copyfuse.session.state import AttachedRecord
from copyfuse.text.tokens import WORD

_MOST_NAMED = 4


@dataclass(frozen=True, slots=True)
class RecordChoice:
    """One record of a file, as the editor is shown it."""

    number: int
    title: str
    values: str  # all of them in lower case, to search in
    likeness: int  # how many of its names the story has


def read_attachment(path: Path) -> AttachedRecord:
    return AttachedRecord(path.name, read_within_limit(path))


def records_in(attached: AttachedRecord, rules: RuleSet | None) -> dict[int, Record]:
    """By their numbers. Only the rules know whether several rows make one record."""
    records = load_records(
        attached.data,
        attached.name,
        decimal=attached.decimal,
        reader_version=attached.reader_version,
    )
    return numbered_records(rules, records) if rules else dict(enumerate(records))


def chosen_record(attached: AttachedRecord, rules: RuleSet) -> Record | None:
    """None if the file has several, and the editor has yet to choose."""
    records = records_in(attached, rules)
    if attached.number is None:
        return records[0] if len(records) == 1 else None
    return records[max(number for number in records if number <= attached.number)]


def choices_in(attached: AttachedRecord, rules: RuleSet, story: str) -> list[RecordChoice]:
    words = set(WORD.findall(story.casefold()))

    def choice(number: int, record: Record) -> RecordChoice:
        values = " ".join(value for item in record.items for _, value in item.values)
        likeness = sum(name.casefold().split()[-1] in words for name in _names(record, rules))
        return RecordChoice(
            number, title_of(record, rules), f"{record.id} {values}".casefold(), likeness
        )

    return [choice(*entry) for entry in records_in(attached, rules).items()]


def title_of(record: Record, rules: RuleSet) -> str:
    """Its id, what holds for the whole of it, such as its date, and its first few names."""
    top, names = record.items[0], _names(record, rules)
    is_preamble = not top.group and any(item.group for item in record.items)
    shared = [
        v for field, v in top.values if is_preamble or key_of(field) in rules.vocabulary.shared
    ]
    named = ", ".join(names[:_MOST_NAMED]) + "…" * (len(names) > _MOST_NAMED)
    parts = dict.fromkeys(filter(None, (record.id, *shared[:_MOST_NAMED], named)))
    return " · ".join(parts or (value for _, value in top.values[:_MOST_NAMED]))


def _names(record: Record, rules: RuleSet) -> list[str]:
    names = (item.by_key.get(rules.vocabulary.names.get(item.group, "")) for item in record.items)
    return list(dict.fromkeys(filter(None, names)))
