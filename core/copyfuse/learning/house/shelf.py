"""The profiles in the user's data folder, one file each. Quick to import."""

import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from copyfuse.errors import CopyfuseError, explaining
from copyfuse.text.tokens import tidied

if TYPE_CHECKING:
    from copyfuse.learning.house.dictionary import PersonalDictionary
    from copyfuse.learning.house.profile import Profile
    from copyfuse.text.style_sheet import StyleSheet

STANDARD = "Standard"  # the shipped weights, which are no file
SUFFIX = ".json"

_LONGEST_NAME = 50  # characters, which at four bytes each still fit in a file's name
_PUNCTUATION = " -_.,'’&()+"
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)  # on Windows
_IN_USE = "in-use.txt"
_DICTIONARY = "dictionary.txt"


def is_standard(name: str) -> bool:
    return _key(name) == _key(STANDARD)


def checked_name(name: str) -> str:
    """`name` tidied. It names a file too, on any system."""
    name = tidied(name)
    if not name[:1].isalnum() or len(name) > _LONGEST_NAME or name.endswith("."):
        raise CopyfuseError(
            f"A profile’s name starts with a letter or digit, has at most {_LONGEST_NAME} "
            "characters, and does not end in a full stop."
        )
    for character in name:
        if character not in _PUNCTUATION and unicodedata.category(character)[0] not in "LMN":
            raise CopyfuseError(f"A profile’s name cannot hold {character!r}. Choose another.")
    if is_standard(name):
        raise CopyfuseError(f"“{STANDARD}” is Copyfuse as shipped, and cannot be changed.")
    if _DEVICES.fullmatch(name):
        raise CopyfuseError(f"Windows keeps the name “{name}” for itself. Choose another.")
    return name


class Shelf:
    """Names are the same whatever their letter case."""

    def __init__(self, folder: str | Path | None = None) -> None:
        usual = platformdirs.user_data_path("copyfuse", appauthor=False) / "profiles"
        self.folder = Path(folder or os.environ.get("COPYFUSE_PROFILES") or usual).expanduser()

    @property
    def dictionary(self) -> "PersonalDictionary":
        """The editor's own, whichever profile is in use."""
        from copyfuse.learning.house.dictionary import PersonalDictionary

        return PersonalDictionary(self.folder / _DICTIONARY)

    def names(self) -> list[str]:
        found = (path.stem for path in self.folder.glob(f"[!.]*{SUFFIX}"))
        return sorted((name for name in found if not is_standard(name)), key=_key)

    def find(self, name: str) -> str | None:
        """The name as it was saved."""
        return next((own for own in self.names() if _key(own) == _key(name)), None)

    def is_free(self, name: str) -> bool:
        try:
            return bool(self._unused(name))
        except CopyfuseError:
            return False

    def load(self, name: str) -> "Profile":
        from copyfuse.learning.house.files import read_profile
        from copyfuse.learning.house.profile import Profile

        if is_standard(name):
            return Profile(STANDARD)
        path = self._existing(name)
        return replace(read_profile(path), name=path.stem)

    def load_or_start(self, name: str) -> "Profile":
        """A new profile is not kept until it is saved."""
        from copyfuse.learning.house.profile import Profile

        return self.load(name) if self.find(name) else Profile(checked_name(name))

    def save(self, profile: "Profile") -> None:
        from copyfuse.learning.house.files import write_profile

        write_profile(profile, self._path(self.find(profile.name) or checked_name(profile.name)))

    def create(self, name: str) -> "Profile":
        profile = self.load_or_start(self._unused(name))
        self.save(profile)
        return profile

    def reset(self, name: str) -> None:
        """Forget all that it has learned, but not its style sheet. This mends a damaged one."""
        from copyfuse.learning.house.profile import Profile

        fresh = Profile(self._existing(name).stem)
        with suppress(CopyfuseError):
            fresh = replace(fresh, style=self.load(name).style)
        self.save(fresh)

    def set_style(self, name: str, sheet: "StyleSheet") -> "Profile":
        """This makes the profile if it is new."""
        profile = replace(self.load_or_start(name), style=sheet)
        self.save(profile)
        return profile

    def rename(self, name: str, new_name: str) -> str:
        path, in_use = self._existing(name), self.in_use()
        new_name = (checked_name if _key(name) == _key(new_name) else self._unused)(new_name)
        with explaining(f"“{name}” could not be renamed"):
            path.rename(self._path(new_name))
        if in_use == path.stem:
            self.use(new_name)
        return new_name

    def delete(self, name: str) -> None:
        path = self._existing(name)
        if self.in_use() == path.stem:
            self.use(STANDARD)
        with explaining(f"“{name}” could not be deleted"):
            path.unlink()

    def export(self, name: str, path: str | Path) -> None:
        from copyfuse.learning.house.files import export_profile

        export_profile(self.load(self._existing(name).stem), path)

    def bring_in(self, path: str | Path, name: str | None = None) -> "Profile":
        """Import a file, under its own name unless given another. It replaces nothing."""
        from copyfuse.learning.house.files import read_profile

        profile = read_profile(path)
        profile = replace(profile, name=self._unused(profile.name if name is None else name))
        self.save(profile)
        return profile

    def in_use(self) -> str:
        """The profile that the window starts with."""
        try:
            name = (self.folder / _IN_USE).read_text(encoding="utf-8", errors="replace")
        except OSError:
            return STANDARD
        return self.find(name) or STANDARD

    def use(self, name: str) -> "Profile":
        from copyfuse.formats.files import write_atomically

        profile = self.load(name)
        write_atomically(self._made_folder() / _IN_USE, f"{profile.name}\n".encode())
        return profile

    def _existing(self, name: str) -> Path:
        if found := self.find(name):
            return self.folder / f"{found}{SUFFIX}"
        if is_standard(name):
            checked_name(name)
        known = ", ".join([STANDARD, *self.names()])
        raise CopyfuseError(f"There is no profile called {name[:80]!r}. Choose from: {known}.")

    def _unused(self, name: str) -> str:
        if taken := self.find(name):
            raise CopyfuseError(f"There is a profile called “{taken}” already. Give another name.")
        return checked_name(name)

    def _path(self, name: str) -> Path:
        return self._made_folder() / f"{name}{SUFFIX}"

    def _made_folder(self) -> Path:
        with explaining(f"{self.folder} could not be made"):
            self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder


def _key(name: str) -> str:
    return tidied(name).casefold()
