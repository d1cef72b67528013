"""An edit as one marked-up line: what goes is struck through, and what comes is bold."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from html import escape

from copyfuse.text.wording import Wording
from copyfuse_gui.widgets.theme import colours

_TOKEN = re.compile(r"\s*(?:\w+(?:[-'’.,]\w+)*|\S)")
_CONTEXT = 3  # words shown at each end of a long unchanged stretch


def redline(sources: Sequence[str], wording: Wording, *, brief: bool = False) -> str:
    old, new = _TOKEN.findall(" ".join(sources)), _TOKEN.findall(wording.text)
    was, now = ([token.strip().lower() for token in tokens] for tokens in (old, new))
    palette, parts = colours(), []
    for how, a, b, c, d in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        gone, come = "".join(old[a:b]), "".join(new[c:d])
        if how == "equal":
            come = " " * (a > 0 == c) + come
            parts.append(escape(elided(come) if brief else come))
        else:
            parts += [_marked(gone, "s", palette.cut), _marked(come, "b", palette.join)]
    return "".join(parts)


def _marked(text: str, tag: str, colour: str) -> str:
    space = " " * text[:1].isspace()
    return text and f'{space}<{tag} style="color:{colour}">{escape(text.strip())}</{tag}>'


def elided(text: str, context: int = _CONTEXT) -> str:
    words = re.findall(r"\s*\S+", text)
    if len(words) <= 2 * context + 2:
        return text
    return "".join([*words[:context], " …", *words[-context:]])
