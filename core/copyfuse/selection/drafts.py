"""Hold a draft against its record: what the desk would report, and where the draft does."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from copyfuse.errors import CopyfuseError
from copyfuse.selection.matching import Matcher
from copyfuse.selection.records import Fact, Item, Record
from copyfuse.selection.rules import USUALLY, ReportingRule, RuleSet
from copyfuse.selection.values import plain_value
from copyfuse.suggestions.keeping import Kept

Range = tuple[int, int]

_MOST_NAMED = 4


@dataclass(frozen=True, slots=True)
class FactFinding:
    """A fact that the desk would report. `places` are the code points of the draft that do."""

    fact: Fact
    rule: ReportingRule
    description: str  # "Ada Okafor: points 31"
    places: tuple[Range, ...]


def check_draft(rules: RuleSet, record: Record, text: str = "") -> list[FactFinding]:
    """Every fact that the rules select, those that the desk reports most surely first."""
    matcher = Matcher(record, rules.vocabulary)
    if not any(fact.field in rules.vocabulary.labels for fact in matcher.facts):
        known = ", ".join(list(rules.vocabulary.labels.values())[:5])
        raise CopyfuseError(
            f"This record has none of the fields that the rules were learned from ({known}). "
            "Choose other rules, or head its columns as the past records were."
        )
    places: dict[Fact, list[Range]] = {}
    for mention in matcher.mentions(text):
        places.setdefault(mention.fact, []).append((mention.start, mention.end))
    findings = [
        FactFinding(fact, rule, _describe(fact, rules), tuple(places.get(fact, ())))
        for fact in matcher.facts
        if (rule := rules.rule_for(fact, record))
    ]
    return sorted(findings, key=lambda finding: -finding.rule.share)


def mismatch(rules: RuleSet, record: Record) -> str:
    """A warning if facts may have gone unchecked because they stand under other headings."""
    vocabulary = rules.vocabulary
    facts = {(vocabulary.pool(f.group), f.field): f for f in vocabulary.facts(record)}
    usual = ((r.group, r.field) for r in rules.rules if r.on and r.share >= USUALLY)
    absent = dict.fromkeys(field for group, field in usual if (group, field) not in facts)
    groups = {"", *vocabulary.names, *vocabulary.lists, *(rule.group for rule in rules.rules)}
    strange = dict.fromkeys(
        fact.heading if group in groups else fact.group
        for (group, field), fact in facts.items()
        if field not in vocabulary.labels or (field in absent and group not in groups)
    )
    if not (absent and strange):
        return ""
    return (
        f"Not checked: {_some(map(vocabulary.label, absent))}. The record has headings that the "
        f"rules do not know: {_some(strange)}. Head it as the past records were."
    )


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    return ", ".join(listed[:_MOST_NAMED]) + " and others" * (len(listed) > _MOST_NAMED)


def missing_facts(rules: RuleSet, record: Record, text: str) -> list[FactFinding]:
    return [finding for finding in check_draft(rules, record, text) if not finding.places]


def keep_ranges(rules: RuleSet, record: Record, text: str) -> list[Range]:
    """The words to mark Keep, in order and apart. Give the whole story, so that "he" is known."""
    joined: list[Range] = []
    for words in kept_words(rules, check_draft(rules, record, text), least_share=0):
        start, end = words.start, words.end
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def kept_words(rules: RuleSet, findings: Sequence[FactFinding], least_share: float) -> list[Kept]:
    """A fact stated twice is kept where it first stands, and a name also where its figures do."""
    stated = [finding for finding in findings if finding.places]
    names = {
        finding.fact.item: finding for finding in stated if rules.vocabulary.is_name(finding.fact)
    }
    kept = set()
    for finding in (finding for finding in stated if finding.rule.share >= least_share):
        kept.add(Kept(*finding.places[0], repr(finding.fact)))
        if name := names.get(finding.fact.item):
            earlier = [place for place in name.places if place[0] <= finding.places[0][0]]
            kept.update(Kept(*place, repr(name.fact)) for place in earlier[-1:])
    return sorted(kept)


def group_rows(rules: RuleSet, records: Sequence[Record]) -> list[Record]:
    return list(numbered_records(rules, records).values())


def numbered_records(rules: RuleSet, records: Sequence[Record]) -> dict[int, Record]:
    """If past records ran to several rows, so do these. Without ids, the columns that every row of
    a record repeats, such as its date, tell where one ends. Each has its first row's number."""
    vocabulary = rules.vocabulary
    if "" not in vocabulary.lists or any(record.id or record.texts for record in records):
        return dict(enumerate(records))
    groups: dict[tuple[str, ...], tuple[int, list[Item]]] = {}
    key: tuple[str, ...] = ()
    for number, record in enumerate(records):
        own = tuple(record.items[0].by_key.get(field, "") for field in vocabulary.shared)
        key = own if any(own) else key
        groups.setdefault(key, (number, []))[1].extend(record.items)
    return {first: Record("", tuple(items)) for first, items in groups.values()}


def pick_record(rules: RuleSet, records: Sequence[Record], wanted: str = "") -> Record:
    """The one record of a file that a story is about. `wanted` is its id, or one of its values."""
    records = group_rows(rules, records)
    if key := plain_value(wanted).casefold():
        records = [record for record in records if record.id.casefold() == key] or [
            record
            for record in records
            if any(value.casefold() == key for item in record.items for _, value in item.values)
        ]
        if not records:
            raise CopyfuseError(f'No record has "{wanted}" as its id or as a value.')
    if len(records) != 1:
        names = ", ".join(map(rules.vocabulary.name_of, records[:5]))
        raise CopyfuseError(f"There are {len(records)} records ({names}). Choose one (--id).")
    return records[0]


def _describe(fact: Fact, rules: RuleSet) -> str:
    label = rules.vocabulary.label(fact.field)
    if rules.vocabulary.is_name(fact):
        return f"{fact.value}: {label}"
    subject = fact.subject or fact.group
    return f"{subject}: {label} {fact.value}" if subject else f"{label} {fact.value}"
