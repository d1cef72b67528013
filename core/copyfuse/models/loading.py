"""Load a model when it is first used, and say what to do if its files are damaged."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from copyfuse.errors import CopyfuseError
from copyfuse.models.cache import remedy_for_damage

if TYPE_CHECKING:
    from tokenizers import Tokenizer

Loaded = TypeVar("Loaded")


@contextmanager
def loading(what: str, folder: str | Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # tokenizers raises nothing narrower
        raise CopyfuseError(
            f"The {what} in {folder} could not be loaded: {error}. {remedy_for_damage()}"
        ) from error


def on_first_use(
    what: str, folder: str | Path, load: Callable[[Path], Loaded]
) -> Callable[[], Loaded]:
    """Threads that ask at once share one copy. A load that failed is tried again."""
    once, lock = cache(load), threading.Lock()

    def loaded() -> Loaded:
        with lock, loading(what, folder):
            return once(Path(folder))

    return loaded


def tokenizer_in(folder: Path) -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer: Tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.encode_special_tokens = True  # "</s>" in a story is only text
    return tokenizer
