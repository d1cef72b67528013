"""How short a draft can be and still obey its Keep marks. Slow: not for the window's own thread."""

from dataclasses import replace

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.shorten import shortest_version
from copyfuse.engine import Engine
from copyfuse.session.draft import Draft
from copyfuse.text.wording import count_words


def fitted(engine: Engine, draft: Draft) -> Choices | None:
    """A solved shortening's choices with the least limit that the others allow, if any does."""
    choices = draft.choices
    text = shortest_version(engine, draft.sentences, choices)
    if text is None:
        return None
    if choices.max_words is None:
        return replace(choices, max_chars=len(text))
    return replace(choices, max_words=count_words(text))
