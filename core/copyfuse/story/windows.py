"""The overlapping runs of sentences in which the critic reads a story."""

from collections.abc import Iterator, Sequence

MOST_CHARACTERS = 1750  # about 400 of the 512 pieces that it can read
_OVERLAP = 0.3  # of a window


def windows(sentences: Sequence[str]) -> Iterator[list[int]]:
    """The sentences' numbers. Each window has the lead, as news is judged against that."""
    sizes = [len(sentence) for sentence in sentences]
    lead = [0] if sizes and sizes[0] <= _OVERLAP * MOST_CHARACTERS else []
    start = len(lead)
    if sizes[1:] == []:
        yield from [[0]] * len(sizes)
    while start < len(sizes) > 1:
        end, room = start + 1, MOST_CHARACTERS - sizes[0] * len(lead) - sizes[start]
        while end < len(sizes) and sizes[end] <= room:
            end, room = end + 1, room - sizes[end]
        yield [*lead, *range(start, end)]
        start = end if end == len(sizes) else end - int(_OVERLAP * (end - start))
