"""A long story in sections, so that checking it after an edit takes no longer than a short one."""

import zlib
from dataclasses import replace

from copyfuse.text.document import Block, Document

# In characters. A story up to the longest is one section.
_SHORTEST, _LONGEST = 6_000, 18_000
_LEAD_IN = 6_000
_ONE_BREAK_IN = 8


def sections(document: Document) -> list[range]:
    """Runs of block numbers. A paragraph's own words decide whether one ends there, so an edit
    leaves the sections far from it as they were."""
    blocks, text = document.blocks, document.text
    found, first = [], 0
    for number, block in enumerate(blocks if len(text) > _LONGEST else ()):
        length = block.end - blocks[first].start
        if length > _LONGEST or (length > _SHORTEST and _ends_section(text, block)):
            found.append(range(first, number + 1))
            first = number + 1
    return [*found, range(first, len(blocks))] if first < len(blocks) else found


def with_lead_in(document: Document, section: range) -> tuple[int, Document]:
    """Where a passage starts, and the passage: the section and enough before it to read it by."""
    blocks, first = document.blocks, section.start
    while first and blocks[section.start].start - blocks[first - 1].start < _LEAD_IN:
        first -= 1
    start, end = blocks[first].start, blocks[section[-1]].end
    own = tuple(
        replace(block, start=block.start - start, end=block.end - start)
        for block in blocks[first : section.stop]
    )
    text = document.text[start:end]
    return start, Document(document.name, document.format, text, own, document.original)


def _ends_section(text: str, block: Block) -> bool:
    opening = text[block.start : min(block.end, block.start + 40)]
    return zlib.crc32(opening.encode(errors="replace")) % _ONE_BREAK_IN == 0
