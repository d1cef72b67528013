"""Rules as plain JSON."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from cattrs import override

from copyfuse.errors import CopyfuseError
from copyfuse.formats.files import read_text, write_atomically
from copyfuse.selection.records import key_of
from copyfuse.selection.rules import Condition, ReportingRule, RuleSet, Test
from copyfuse.selection.values import number_in
from copyfuse.store.saved_json import Codec, refuse_newer, version_of

FORMAT = "copyfuse selection rules"
VERSION = 1


def rules_as_json(rules: RuleSet) -> dict[str, Any]:
    """Each rule's "says" is for the reader, and is not read back."""
    says = [{"says": rules.sentence(rule), **_codec.write(rule)} for rule in rules.rules]
    return {"format": FORMAT, "version": VERSION, **_codec.write(rules), "rules": says}


def rules_from_json(data: Any, name: str = "This") -> RuleSet:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise CopyfuseError(
            f"{name} is not a file of rules. Learn some from past records, and save them."
        )
    try:
        refuse_newer(name, version_of(data), VERSION)
        return _codec.read(data, RuleSet)
    except ValueError as error:
        raise CopyfuseError(f"{name} is damaged: {error}. Mend it, or learn it again.") from error


def save_rules(rules: RuleSet, path: str | Path) -> None:
    text = json.dumps(rules_as_json(rules), indent=1, ensure_ascii=False)
    write_atomically(path, f"{text}\n".encode(errors="backslashreplace"))


def load_rules(path: str | Path) -> RuleSet:
    try:
        data = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise CopyfuseError(f"{path} is not a file of rules, or is damaged: {error}.") from error
    return rules_from_json(data, str(path))


def rules_to_replace(path: str | Path) -> RuleSet | None:
    """The rules that saving there would replace. Any other file is refused, to keep it safe."""
    if not Path(path).is_file() or not Path(path).stat().st_size:
        return None
    try:
        return load_rules(path)
    except CopyfuseError as error:
        raise CopyfuseError(
            f"{path} holds something other than rules. Save them under another name."
        ) from error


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


# A rule that was mended by hand may spell a field as the records do, and leave a figure unquoted.
_codec = Codec()
_codec.as_object(
    Condition, then=_sound_condition, value=override(struct_hook=lambda own, _: str(own))
)
_codec.as_object(ReportingRule, then=_sound_rule)
