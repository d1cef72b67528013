import re

import pytest

import tutorial
from driving import HAS_X


@pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")
def test_the_tutorial_can_be_followed_to_the_letter(app, tmp_path):
    reader = tutorial.Reader(app)
    list(tutorial.follow(reader, tmp_path))
    assert reader.done == tutorial.steps_on_the_page()


def test_the_manual_shows_every_picture_and_lacks_none():
    docs = tutorial.PAGE.parent
    manual = " ".join(page.read_text("utf-8") for page in docs.glob("*.md"))
    shown = set(re.findall(r"\(images/(.+?)\)", manual))
    assert shown == {picture.name for picture in (docs / "images").iterdir()}
