"""Rules that say which facts a desk reports, and how they read."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from copyfuse.errors import CopyfuseError
from copyfuse.language.articles import article_for
from copyfuse.selection.records import Fact, Record
from copyfuse.selection.values import number_in
from copyfuse.selection.vocabulary import Vocabulary

USUALLY = 0.5  # the share from which a fact is "usually" reported, and always selected


class Level(StrEnum):
    EXACT = "exact"
    CLASS = "class"
    CONDITIONAL = "conditional"


class Test(StrEnum):
    AT_LEAST = "at least"
    UNDER = "under"  # or not given
    IS = "is"
    IS_NOT = "is not"
    GIVEN = "given"
    NOT_GIVEN = "not given"


@dataclass(frozen=True, slots=True)
class Condition:
    field: str
    test: Test
    value: str = ""

    def holds(self, values: Mapping[str, str]) -> bool:
        own = values.get(self.field, "")
        match self.test:
            case Test.AT_LEAST | Test.UNDER:
                number = number_in(own)
                reaches = number is not None and number >= float(self.value)
                return reaches == (self.test is Test.AT_LEAST)
            case Test.IS | Test.IS_NOT:
                return (own.casefold() == self.value.casefold()) == (self.test is Test.IS)
        return bool(own) == (self.test is Test.GIVEN)


def all_hold(conditions: Iterable[Condition], values: Mapping[str, str]) -> bool:
    return all(condition.holds(values) for condition in conditions)


@dataclass(frozen=True, slots=True)
class ReportingRule:
    """The desk `reported` so many of the past facts that this rule has `seen`."""

    group: str
    field: str
    conditions: tuple[Condition, ...]
    reported: int
    seen: int
    on: bool = True

    @property
    def share(self) -> float:
        return self.reported / self.seen


@dataclass(frozen=True, slots=True)
class Score:
    """How a way of selecting did on stories held aside. `name` is a level, or "all"."""

    name: str
    precision: float
    recall: float
    selected: float  # the share of all facts

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


@dataclass(frozen=True)
class RuleSet:
    level: Level
    rules: tuple[ReportingRule, ...]
    vocabulary: Vocabulary
    scores: tuple[Score, ...] = ()
    stories: int = 0  # how many it was learned from

    def switched(self, index: int, on: bool) -> Self:
        if not 0 <= index < len(self.rules):
            raise CopyfuseError(f"There is no rule {index + 1}. There are {len(self.rules)}.")
        rules = (replace(r, on=on) if at == index else r for at, r in enumerate(self.rules))
        return replace(self, rules=tuple(rules))

    def rule_for(self, fact: Fact, record: Record) -> ReportingRule | None:
        """The rule that is on and selects this fact."""
        values = values_around(fact, record)
        rules = self._by_field.get((self.vocabulary.pool(fact.group), fact.field), [])
        return next((rule for rule in rules if rule.on and all_hold(rule.conditions, values)), None)

    @cached_property
    def _by_field(self) -> dict[tuple[str, str], list[ReportingRule]]:
        found: dict[tuple[str, str], list[ReportingRule]] = {}
        for rule in self.rules:
            found.setdefault((rule.group, rule.field), []).append(rule)
        return found

    def sentence(self, rule: ReportingRule) -> str:
        """Such as "Report a player's points when 15 or more"."""
        tests: dict[str, list[Condition]] = {rule.field: []}
        for condition in rule.conditions:
            tests.setdefault(condition.field, []).append(condition)
        clauses = [
            _range(own) if key == rule.field else f"{self._subject(key)} {_range(own)}"
            for key, own in tests.items()
            if own
        ]
        when = f" when {', and '.join(clauses)}" if clauses else ""
        verb = "Report" if rule.share >= USUALLY else "Sometimes report"
        return f"{verb} {self._thing(rule)}{when}"

    def _subject(self, key: str) -> str:
        label = self.vocabulary.label(key)
        return f"{label} {'are' if _is_plural(label) else 'is'}"

    def _thing(self, rule: ReportingRule) -> str:
        vocabulary = self.vocabulary
        label = vocabulary.label(rule.field)
        is_shared = not rule.group and rule.field in vocabulary.shared
        if is_shared or rule.group not in vocabulary.lists:
            return f"the {rule.group} {label}" if rule.group else f"the {label}"
        name = vocabulary.label(vocabulary.names.get(rule.group, "")).removesuffix("name").strip()
        owner = _singular(rule.group) or name
        if not owner:
            return f"each {label}" if not _is_plural(label) else label
        label = "name" if label == owner else label.removeprefix(f"{owner} ")
        return f"{article_for(owner)} {owner}'s {label}"


def values_around(fact: Fact, record: Record) -> dict[str, str]:
    """What a condition can look at: the fact's item, and for an inner item the record's top."""
    top = record.items[0].by_key if fact.group and not record.items[0].group else {}
    return {**top, **record.items[fact.item].by_key, fact.field: fact.value}


def _range(conditions: list[Condition]) -> str:
    values = {test: [c.value for c in conditions if c.test is test] for test in Test}
    lows, highs = (list(map(_figure, values[test])) for test in (Test.AT_LEAST, Test.UNDER))
    if values[Test.IS]:
        return f"“{values[Test.IS][0]}”"
    if lows and highs:
        return f"from {lows[0]} to under {highs[0]}"
    parts = [f"{low} or more" for low in lows] + [f"under {high}" for high in highs]
    if values[Test.IS_NOT]:
        parts.append("not " + " or ".join(f"“{value}”" for value in values[Test.IS_NOT]))
    return " and ".join(parts) or conditions[0].test.value


def _figure(value: str) -> str:
    return f"{float(value):,.15g}" if abs(float(value)) >= 10_000 else value


def _is_plural(label: str) -> bool:
    """By its head: "sales ($m)" and "points per game" are, and "number of goals" is not."""
    head = re.split(r" (?:[(\[%]|(?:of|per|in|on|to|for|from|at|by) )", label)[0]
    return head.endswith("s") and not head.endswith(("ss", "us", "is"))


def _singular(noun: str) -> str:
    if noun.endswith("ies"):
        return noun[:-3] + "y"
    return noun.removesuffix("s") if _is_plural(noun) else noun
