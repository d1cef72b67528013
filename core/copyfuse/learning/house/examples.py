"""Read a file of pairs, and tell which edits are worth studying."""

import gzip
import io
import json
import zlib
from pathlib import Path

from copyfuse.editing.limits import check_passage, check_sources
from copyfuse.errors import CopyfuseError
from copyfuse.formats.files import read_text
from copyfuse.learning.house.lessons import NEAR_ENOUGH, Example
from copyfuse.learning.house.tastes import Task
from copyfuse.learning.resemblance import similarity
from copyfuse.text.splitting import sentence_texts
from copyfuse.text.wording import count_words

MOST_BYTES = 200_000_000
# Past these one solve can take seconds, and there are too many choices to tell which was meant.
_MOST_SENTENCES, _MOST_WORDS = 4, 120


def read_pairs(path: str | Path) -> list[Example]:
    """Rows as `copyfuse mine` writes them. One without a `doc` is a story by itself."""
    examples = []
    for number, line in enumerate(io.StringIO(_text_of(Path(path)), newline=None), 1):
        if line.strip():
            if (example := _example(line.lstrip("\ufeff"), f"line {number}")) is None:
                raise CopyfuseError(
                    f"Line {number} of {path} is not a pair. Each line is a JSON object with "
                    '"sources" or "source", and "references", as mining an archive writes them.'
                )
            examples.append(example)
    if not examples:
        raise CopyfuseError(f"{path} holds no pairs.")
    return examples


def is_learnable(example: Example) -> bool:
    """All that can be told without parsing."""
    whole, written = " ".join(example.sources), example.written
    words = count_words(whole)
    if len(example.sources) > _MOST_SENTENCES or max(words, len(written) // 10) > _MOST_WORDS:
        return False
    try:
        (check_sources if example.task is Task.FUSION else check_passage)(example.sources)
    except CopyfuseError:
        return False
    if example.task is Task.SHORTENING:
        return 0 < count_words(written) < words and similarity(whole, written) > 0
    return NEAR_ENOUGH - 0.1 <= similarity(whole, written) < 1


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:  # mining writes plain text, whatever the file is called
            is_packed = file.peek(2).startswith(b"\x1f\x8b")
            data = (gzip.GzipFile(fileobj=file) if is_packed else file).read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is damaged"
        raise CopyfuseError(f"{path} could not be opened: {cause}.") from error
    if len(data) > MOST_BYTES:
        raise CopyfuseError(f"{path} is over {MOST_BYTES // 10**6} MB. Train on a part of it.")
    try:
        return read_text(data)
    except CopyfuseError as error:
        raise CopyfuseError(f"{path} is not a file of pairs: it is not text.") from error


def _example(line: str, place: str) -> Example | None:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return None
    match row:
        case {"sources": list(sources), "references": [str(written), *_]}:
            task = Task.FUSION
        case {"source": str(source), "references": [str(written), *_]}:
            task = Task.SHORTENING
            sources = sentence_texts(source)
        case _:
            return None
    if not all(isinstance(source, str) for source in sources):
        return None
    story = row.get("doc")
    return Example(task, tuple(sources), written, place if story is None else str(story))
