"""Keeping profiles, and refusing files that are not sound ones."""

import json

import pytest

from copyfuse.errors import CopyfuseError
from copyfuse.learning.house import files
from copyfuse.learning.house.profile import Lesson, Profile, Rival
from copyfuse.learning.house.shelf import Shelf
from copyfuse.learning.house.tastes import TASTES, Task

LESSON = Lesson(
    "0123abcd", Task.FUSION, (Rival(0.0, {"join:relative": 1.0}, True), Rival(1.5, {}, False))
)
SPORT = Profile("Sport", {"join:relative": 2.0}, {"cut word:in time": -0.25}, (LESSON,))
HEAD = {"format": "copyfuse-profile", "version": 1, "name": "Given", "changes": {}}


@pytest.fixture
def shelf():
    shelf = Shelf()
    shelf.save(SPORT)
    return shelf


def test_a_profile_goes_to_another_machine_whole(shelf, tmp_path):
    shelf.export("SPORT", tmp_path / "out.json")
    other = Shelf(tmp_path / "other")
    other.bring_in(tmp_path / "out.json")
    assert other.load("sport") == SPORT


def test_import_and_rename_replace_nothing(shelf, tmp_path):
    shelf.export("Sport", tmp_path / "out.json")
    shelf.create("News")
    for clash in (
        lambda: shelf.bring_in(tmp_path / "out.json"),
        lambda: shelf.rename("News", "sport"),
        lambda: shelf.create(" SPORT "),
    ):
        with pytest.raises(CopyfuseError, match="“Sport” already"):
            clash()
    assert shelf.bring_in(tmp_path / "out.json", "Arts & Books").changes == SPORT.changes
    assert shelf.names() == ["Arts & Books", "News", "Sport"]
    assert shelf.load("Sport") == SPORT


def test_export_spares_a_file_that_is_no_profile(shelf, tmp_path):
    (story := tmp_path / "story.txt").write_text("The bridge opened.")
    with pytest.raises(CopyfuseError, match="something other than a profile"):
        shelf.export("Sport", story)
    assert story.read_text() == "The bridge opened."


def test_the_profile_in_use_follows_a_rename_and_a_deletion(shelf):
    assert shelf.in_use() == "Standard"
    shelf.use("sport")
    shelf.rename("Sport", "Games")
    assert (Shelf().in_use(), shelf.load("Games").lessons) == ("Games", (LESSON,))
    shelf.delete("Games")
    shelf.create("Games")
    assert shelf.in_use() == "Standard"


def test_reset_mends_a_damaged_profile(shelf):
    (shelf.folder / "Sport.json").write_text("{")
    with pytest.raises(CopyfuseError, match="damaged"):
        shelf.load("Sport")
    shelf.reset("Sport")
    assert shelf.load("Sport") == Profile("Sport")


@pytest.mark.parametrize("change", ["reset", "delete", "create"])
def test_the_standard_profile_never_changes(shelf, change):
    with pytest.raises(CopyfuseError, match="as shipped"):
        getattr(shelf, change)("standard")


@pytest.mark.parametrize(
    "name",
    [
        "",
        " ",
        "../up",
        "a/b",
        "a\\b",
        "a:b",
        "<b>x",
        "x\0",
        "x\u202e",
        "x\ud800",
        "NUL",
        "com1.x",
        "x" * 51,
        "end.",
        ".hidden",
        "Standard",
    ],
)
def test_a_name_that_is_no_safe_file_name_is_refused(shelf, tmp_path, name):
    (path := tmp_path / "given.json").write_text(json.dumps(HEAD | {"name": name}))
    with pytest.raises(CopyfuseError):
        shelf.bring_in(path)
    assert [path.name for path in shelf.folder.iterdir()] == ["Sport.json"]


@pytest.mark.parametrize("name", ["Économie", "体育", "खेल", "Editor’s picks (2.0)", "𠀀" * 50])
def test_names_in_any_script_are_kept(shelf, name):
    shelf.create(name)
    assert shelf.use(name).name == shelf.in_use() == name


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"version": 3}, "newer Copyfuse"),
        ({"version": "1"}, "version is unknown"),
        ({"format": "other"}, "not a Copyfuse profile"),
        ({"name": 3}, "not text"),
        ({"changes": []}, "table of weights"),
        ({"changes": {"join:relative": float("nan")}}, "ordinary number"),
        ({"changes": {"join:relative": 10**400}}, "ordinary number"),
        ({"changes": {"join:relative": True}}, "ordinary number"),
        ({"changes": {"join:relative": 8}}, "between 0 and 7"),
        ({"changes": {"join:relative": -1}}, "between 0 and 7"),
        ({"changes": {"under a speaker": 4}}, "no profile may change"),
        ({"changes": {"join:participle|verb resign": 0.1}}, "no profile may change"),
        ({"lessons": [{"mark": "The mayor resigned.", "rivals": []}]}, "lesson is damaged"),
        ({"lessons": [{"mark": "0123abcd", "task": [], "rivals": [3]}]}, "lessons are damaged"),
        (b"[" * 100_000, "not a Copyfuse profile"),
        (b"\x80\x04\x95\0\0\0", "not a Copyfuse profile"),
        (b"", "not a Copyfuse profile"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_an_unsound_file_is_refused_with_its_cause(shelf, tmp_path, content, cause):
    data = content if isinstance(content, bytes) else json.dumps(HEAD | content).encode()
    (path := tmp_path / "given.json").write_bytes(data)
    with pytest.raises(CopyfuseError, match=cause):
        shelf.bring_in(path)
    assert shelf.names() == ["Sport"]


def test_a_huge_file_is_refused_unread(shelf, tmp_path):
    with (path := tmp_path / "huge.json").open("wb") as file:
        file.truncate(files.MOST_BYTES + 1)
    with pytest.raises(CopyfuseError, match="too large"):
        shelf.bring_in(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_profile_typed_in_notepad_is_read(shelf, tmp_path, encoding):
    typed = HEAD | {"name": "Café", "changes": {"join:relative": 2}}
    text = json.dumps(typed, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    (path := tmp_path / "given.json").write_bytes(text.encode(encoding))
    changes = {"join:relative": 2.0}
    assert shelf.bring_in(path) == Profile("Café", changes, changes)


def test_no_fixed_weight_can_be_named():
    assert TASTES.keys().isdisjoint({"cut word:on the focus", "cut gap:trap", "cut gap:surprise"})
    assert all(name.startswith(("join:", "wording:", "cut word:", "cut gap")) for name in TASTES)
