"""Rules as plain JSON."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from cattrs import override

from copyfuse.formats.files import read_bytes, write_atomically
from copyfuse.formats.own_files import JsonFormat, to_replace
from copyfuse.selection.records import key_of
from copyfuse.selection.rules import Condition, ReportingRule, RuleSet, Test
from copyfuse.selection.values import number_in
from copyfuse.selection.vocabulary import Vocabulary
from copyfuse.store.saved_json import Codec

_FORMAT = JsonFormat(
    "copyfuse selection rules", 1, "a file of rules", "Mend it, or learn some from past records."
)


def rules_as_json(rules: RuleSet) -> dict[str, Any]:
    """Each rule's "says" is for the reader, and is not read back."""
    says = [{"says": rules.sentence(rule), **_codec.write(rule)} for rule in rules.rules]
    return {"format": _FORMAT.tag, "version": _FORMAT.version, **_codec.write(rules), "rules": says}


def save_rules(rules: RuleSet, path: str | Path) -> None:
    text = json.dumps(rules_as_json(rules), indent=1, ensure_ascii=False)
    write_atomically(path, f"{text}\n".encode(errors="backslashreplace"))


def load_rules(path: str | Path) -> RuleSet:
    return _FORMAT.read(read_bytes(path), path, lambda data: _codec.read(data, RuleSet))


def rules_to_replace(path: str | Path) -> RuleSet | None:
    return to_replace(path, load_rules, "rules")


def keep_switches(rules: RuleSet, earlier: RuleSet) -> RuleSet:
    """A rule stays off when it is learned again, as does a field whose rules were all off."""
    off = {(rule.group, rule.field, rule.conditions) for rule in earlier.rules if not rule.on}
    dropped = {own[:2] for own in off} - {(r.group, r.field) for r in earlier.rules if r.on}
    for index, rule in enumerate(rules.rules):
        if (rule.group, rule.field) in dropped or (rule.group, rule.field, rule.conditions) in off:
            rules = rules.switched(index, False)
    return rules


def _sound_condition(condition: Condition) -> Condition:
    if condition.test in {Test.AT_LEAST, Test.UNDER} and number_in(condition.value) is None:
        raise ValueError(f'"{condition.value}" should be a number')
    return replace(condition, field=key_of(condition.field))


def _sound_rule(rule: ReportingRule) -> ReportingRule:
    if not 0 <= rule.reported <= rule.seen > 0:
        raise ValueError(f"a rule cannot be reported {rule.reported} times in {rule.seen}")
    return replace(rule, field=key_of(rule.field))


def _sound_vocabulary(own: Vocabulary) -> Vocabulary:
    def keyed(by_field: dict[str, Any]) -> dict[str, Any]:
        return {key_of(field): value for field, value in by_field.items()}

    return replace(
        own,
        labels=keyed(own.labels),
        names={group: key_of(field) for group, field in own.names.items()},
        shared=tuple(map(key_of, own.shared)),
        cues={cue: keyed(shares) for cue, shares in own.cues.items()},
        units=keyed(own.units),
        signals=keyed(own.signals),
    )


# A rule that was mended by hand may spell a field as the records do, and leave a figure unquoted.
_codec = Codec()
_codec.as_object(
    Condition, then=_sound_condition, value=override(struct_hook=lambda own, _: str(own))
)
_codec.as_object(ReportingRule, then=_sound_rule)
_codec.as_object(Vocabulary, then=_sound_vocabulary)
