"""Rules as plain JSON."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from copyfuse.errors import CopyfuseError
from copyfuse.formats.files import read_text, write_atomically
from copyfuse.formats.saved_json import DAMAGE, cause_of, checked, refuse_newer
from copyfuse.selection.records import key_of
from copyfuse.selection.rules import Condition, Level, ReportingRule, RuleSet, Score, Test
from copyfuse.selection.values import number_in
from copyfuse.selection.vocabulary import Vocabulary

FORMAT = "copyfuse selection rules"
VERSION = 1


def rules_as_json(rules: RuleSet) -> dict[str, Any]:
    """Each rule's "says" is for the reader, and is not read back."""
    data = asdict(rules)
    data["rules"] = [{"says": rules.sentence(rule), **asdict(rule)} for rule in rules.rules]
    return dict(json.loads(json.dumps({"format": FORMAT, "version": VERSION, **data})))


def rules_from_json(data: Any, name: str = "This") -> RuleSet:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise CopyfuseError(
            f"{name} is not a file of rules. Learn some from past records, and save them."
        )
    try:
        refuse_newer(name, checked(int, data["version"]), VERSION)
        return RuleSet(
            Level(data["level"]),
            tuple(map(_rule, data["rules"])),
            _vocabulary(data["vocabulary"]),
            tuple(
                Score(
                    checked(str, s["name"]),
                    *(float(s[key]) for key in ("precision", "recall", "selected")),
                )
                for s in data["scores"]
            ),
            checked(int, data["stories"]),
        )
    except DAMAGE as error:
        cause = cause_of(error)
        raise CopyfuseError(f"{name} is damaged: {cause}. Mend it, or learn it again.") from error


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


def _field(name: Any) -> str:
    """A rule that was mended by hand may spell it as the records do."""
    return key_of(checked(str, name))


def _texts(values: Any) -> tuple[str, ...]:
    return tuple(checked(str, value) for value in checked(list, values))


def _rule(data: Any) -> ReportingRule:
    conditions = tuple(
        Condition(_field(c["field"]), Test(c["test"]), str(c["value"])) for c in data["conditions"]
    )
    for condition in conditions:
        if condition.test in {Test.AT_LEAST, Test.UNDER} and number_in(condition.value) is None:
            raise ValueError(f'"{condition.value}" should be a number')
    reported, seen = checked(int, data["reported"]), checked(int, data["seen"])
    if not 0 <= reported <= seen > 0:
        raise ValueError(f"a rule cannot be reported {reported} times in {seen}")
    group, field = checked(str, data["group"]), _field(data["field"])
    return ReportingRule(group, field, conditions, reported, seen, checked(bool, data["on"]))


def _vocabulary(data: Any) -> Vocabulary:
    return Vocabulary(
        {key: checked(str, label) for key, label in data["labels"].items()},
        {group: checked(str, key) for group, key in data["names"].items()},
        _texts(data["lists"]),
        _texts(data["shared"]),
        {group: checked(str, pool) for group, pool in data["pools"].items()},
        {cue: {key: float(n) for key, n in own.items()} for cue, own in data["cues"].items()},
        {key: float(unit) for key, unit in data["units"].items()},
        {key: {v: _texts(p) for v, p in own.items()} for key, own in data["signals"].items()},
    )
