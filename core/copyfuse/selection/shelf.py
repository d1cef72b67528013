"""The desk's sets of rules, such as one for sport and one for company results, in one folder."""

import re
from pathlib import Path

from copyfuse.errors import CopyfuseError, explaining
from copyfuse.selection.rules import RuleSet
from copyfuse.selection.saving import keep_switches, load_rules, rules_to_replace, save_rules
from copyfuse.text.messages import first_free

_LONGEST_NAME = 50


class RuleShelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def names(self) -> list[str]:
        return sorted((path.stem for path in self._folder.glob("[!.]*.json")), key=str.casefold)

    def load(self, name: str) -> RuleSet:
        return load_rules(self._path(name))

    def save(self, name: str, rules: RuleSet) -> None:
        with explaining(f"Could not keep rules in {self._folder}"):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        save_rules(rules, self._path(name))

    def learned(self, name: str, rules: RuleSet) -> str:
        """In place of rules with that name and those fields, whose switches carry over."""
        name = self._spelled(name)
        try:
            earlier = rules_to_replace(self._path(name))
        except CopyfuseError:
            return self.add(name, rules)
        if earlier and not _are_alike(earlier, rules):
            return self.add(name, rules)
        self.save(name, keep_switches(rules, earlier) if earlier else rules)
        return name

    def add(self, name: str, rules: RuleSet) -> str:
        """Returns the name that they go by, which replaces no others."""
        name, taken = _plain(name), {own.casefold() for own in self.names()}
        free = first_free(name, " {}", lambda own: own.casefold() in taken)
        self.save(free, rules)
        return free

    def remove(self, name: str) -> None:
        with explaining(f"Could not remove “{name}”"):
            self._path(name).unlink(missing_ok=True)

    def _spelled(self, name: str) -> str:
        name = _plain(name)
        return next((own for own in self.names() if own.casefold() == name.casefold()), name)

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.json"


def _plain(name: str) -> str:
    """One that any disk will take for a file's."""
    return " ".join(re.findall(r"[\w&'’(),+-]+", name))[:_LONGEST_NAME].strip() or "Rules"


def _are_alike(one: RuleSet, other: RuleSet) -> bool:
    fields, others = one.vocabulary.labels.keys(), other.vocabulary.labels.keys()
    return 2 * len(fields & others) > len(fields)
