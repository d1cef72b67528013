import os
import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from copyfuse.store.session_file import database_uri


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\news\copy\a b.copyfuse"), "file:////news/copy/a%20b.copyfuse"),
        (PureWindowsPath(r"C:\Desk\50%.copyfuse"), "file:///C:/Desk/50%25.copyfuse"),
        (PurePosixPath("/desk/why?#1.copyfuse"), "file:///desk/why%3F%231.copyfuse"),
    ],
)
def test_no_path_gives_sqlite_a_host(path, uri):
    assert database_uri(path) == f"{uri}?mode=rw"


@pytest.mark.skipif(os.name != "posix", reason="there, //a/b is the local /a/b")
def test_sqlite_opens_a_path_that_has_the_shape_of_a_share(tmp_path):
    (path := tmp_path / "café?.copyfuse").touch()
    shared = PureWindowsPath(f"/{path}")
    assert shared.drive.startswith("\\\\")
    with closing(sqlite3.connect(database_uri(shared), uri=True)) as connection:
        connection.execute("CREATE TABLE story (text)")
    assert path.stat().st_size
