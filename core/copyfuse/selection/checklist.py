"""A story held against its record, with the facts gathered under whoever they are about."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from copyfuse.selection.drafts import FactFinding, Range, check_draft, kept_words, mismatch
from copyfuse.selection.records import Record
from copyfuse.selection.rules import USUALLY, RuleSet
from copyfuse.suggestions.keeping import Kept


@dataclass(frozen=True, slots=True)
class Entry:
    subject: str  # empty for the facts of the record as a whole
    facts: tuple[str, ...]  # "points 17"
    rules: tuple[str, ...]  # the sentences of those that ask for them
    share: float  # how often the desk reports the likeliest
    place: Range | None  # where the story first states one or, failing that, names the subject


@dataclass(frozen=True, slots=True)
class Check:
    lacking: tuple[Entry, ...]  # usually reported, and not in the story
    optional: tuple[Entry, ...]  # sometimes reported, and not in the story
    stated: tuple[Entry, ...]  # usually reported, and in the story
    kept: tuple[Kept, ...]  # the words that state those
    warning: str  # if the record is headed otherwise than the past ones


class Checklist:
    """Any thread may use it."""

    def __init__(self, rules: RuleSet, record: Record) -> None:
        self.rules, self.record = rules, record
        self.check = lru_cache(2)(self._check)

    def _check(self, text: str) -> Check:
        rules = self.rules
        findings = check_draft(rules, self.record, text)
        usual = [finding for finding in findings if finding.rule.share >= USUALLY]
        named = {
            f.fact.subject: f.places[0]
            for f in findings
            if f.places and rules.vocabulary.is_name(f.fact)
        }
        rare = (f for f in findings if f.rule.share < USUALLY and not f.places)
        stated = sorted((f for f in usual if f.places), key=lambda finding: finding.places[0])
        return Check(
            self._entries((finding for finding in usual if not finding.places), named),
            self._entries(rare, named),
            self._entries(stated, named),
            tuple(kept_words(rules, findings, USUALLY)),
            mismatch(rules, self.record),
        )

    def _entries(
        self, findings: Iterable[FactFinding], named: dict[str, Range]
    ) -> tuple[Entry, ...]:
        subjects: dict[str, list[FactFinding]] = {}
        for finding in findings:
            subjects.setdefault(finding.fact.subject or finding.fact.group, []).append(finding)
        is_name = self.rules.vocabulary.is_name
        return tuple(
            Entry(
                subject,
                tuple(map(self._words, sorted(own, key=lambda f: not is_name(f.fact)))),
                tuple(dict.fromkeys(self.rules.sentence(finding.rule) for finding in own)),
                max(finding.rule.share for finding in own),
                own[0].places[0] if own[0].places else named.get(subject),
            )
            for subject, own in subjects.items()
        )

    def _words(self, finding: FactFinding) -> str:
        if self.rules.vocabulary.is_name(finding.fact):
            return "named" if finding.places else "not named"
        return f"{self.rules.vocabulary.label(finding.fact.field)} {finding.fact.value}"
