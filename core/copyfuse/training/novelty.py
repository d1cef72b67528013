"""Read off a right join which sentence is its frame, and what it took from the other."""

from collections.abc import Iterator, Sequence

from copyfuse.text.runs import copied_runs, keys, plain, tokens
from copyfuse.text.span import Span
from copyfuse.text.stems import stem
from copyfuse.text.wording import FUNCTION_WORDS


def frame_of(edit: str, sources: Sequence[str]) -> int:
    """The sentence that it keeps more nearly whole, or of two whole ones, that which opens it."""
    source_keys = [keys(source) for source in sources]
    runs = copied_runs(keys(edit), source_keys)

    def wholeness(number: int) -> tuple[int, bool]:
        kept = sum(run.length for run in runs if run.source == number)
        return kept - len(source_keys[number]) // 2, runs[0].source == number

    return max(range(len(sources)), key=wholeness)


def taken(edit: str, sources: Sequence[str], donor: int) -> Iterator[Span]:
    """The stretches of `donor` that say something in the edit which the frame does not."""
    found, edit_keys = tokens(plain(sources[donor])), keys(edit)
    own = [token[0].lower() for token in found]
    known = set(map(stem, keys(sources[1 - donor])))
    said = set(map(stem, edit_keys))
    fresh = [_is_content(key) and stem(key) in said - known for key in own]
    wanted = list(fresh)
    for run in copied_runs(edit_keys, [keys(source) for source in sources]):
        places = range(run.origin, run.origin + run.length)
        if run.source == donor and (news := [at for at in places if fresh[at]]):
            repeats = [at for at in places if _is_content(own[at]) and len(own[at]) > 3]
            start = max((at + 1 for at in repeats if at < news[0]), default=run.origin)
            wanted[start : news[-1] + 1] = [True] * (news[-1] + 1 - start)
    for at, token in enumerate(found):
        if wanted[at]:
            yield Span(donor, *token.span())


def _is_content(key: str) -> bool:
    return key[-1].isalnum() and key not in FUNCTION_WORDS
