"""Teach flan-t5-base to write edits in the drafter's notation."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from transformers import AutoTokenizer, T5ForConditionalGeneration

from copyfuse.models import notation
from copyfuse.progress import Progress
from copyfuse.text.runs import word_keys
from copyfuse.text.span import Span
from copyfuse.training.adapters import Course, adapt, batches, fit, padded
from copyfuse.training.novelty import frame_of, taken
from copyfuse.training.rows import Row
from copyfuse.training.stretches import cuts_by_turn

_BASE = "google/flan-t5-base"
_LAYERS = r".*\.(q|v|o|wo)"
_BATCH, _RATE = 8, 0.002
_MOST_REFERENCES = 2
_MISMARKED, _LONGEST_MISMARKING = 0.2, 12  # a share of the lessons; characters
_COMMON_PIECES = 3000  # the vocabulary is in order of frequency


@dataclass(frozen=True, slots=True)
class _Example:
    asked: list[int]
    answer: list[int]


def train_drafter(rows: Sequence[Row], course: Course, progress: Progress) -> None:
    tokenizer = AutoTokenizer.from_pretrained(_BASE)
    examples = [
        _Example(tokenizer(asked).input_ids, tokenizer(answer).input_ids)
        for row in rows
        for asked, answer in _lessons(row)
    ]
    model = T5ForConditionalGeneration.from_pretrained(
        _BASE, dropout_rate=0.0, attn_implementation="eager"
    )
    for module in model.modules():
        if hasattr(module, "act"):
            module.act = torch.nn.GELU("tanh")  # the same function, in one step and not seven
    adapt(model, _LAYERS)
    written = {piece for example in examples for piece in example.answer if piece < _COMMON_PIECES}
    losses = [
        partial(_loss, model, batch, written)
        for batch in batches(examples, _BATCH, lambda e: len(e.asked) + 2 * len(e.answer))
    ]
    fit(model, losses, course, _RATE, progress)


def _lessons(row: Row) -> Iterator[tuple[str, str]]:
    if row.task is None:
        return
    words = sum(len(source.split()) for source in row.sources)
    closer = [edit for edit in row.references if not _is_a_splice(edit, row.sources)]
    closer += list(cuts_by_turn(row.sources[0], row.stretches))[-2:]
    for reference in closer[:_MOST_REFERENCES]:
        share = len(reference.split()) / words if row.has_limit else None
        request = notation.request(row.task, row.sources, share)
        if row.kind == "overlap" and len(row.sources) == 2:
            request = _merging_request(row, reference)
        yield request.prompt, notation.answer(reference, request.sources)


def _merging_request(row: Row, reference: str) -> notation.Request:
    """Now and then a word is wrongly marked as new, as it will be by the critic."""
    frame = frame_of(reference, row.sources)
    sources = row.sources[frame], row.sources[1 - frame]
    given = taken(reference, row.sources, 1 - frame) if row.new is None else row.new
    new = [span for span in given if span.source != frame]
    chance = random.Random(reference)
    if chance.random() < _MISMARKED:
        at = chance.randrange(len(sources[1]))
        new.append(Span(1 - frame, at, at + chance.randrange(1, _LONGEST_MISMARKING)))
    return notation.merging_request(*sources, new)


def _is_a_splice(edit: str, sources: Sequence[str]) -> bool:
    """Grammar proposes these anyway, and they would crowd the drafter's few sentences."""
    ours, theirs = (
        [w for w in word_keys(text) if w != "and"] for text in (edit, " ".join(sources))
    )
    return ours == theirs and (";" in edit or ", and " in edit)


def _loss(model: Any, batch: Sequence[_Example], common: set[int]) -> Any:
    """Over the pieces that could be meant, which saves most of the output layer's time."""
    asked = padded([example.asked for example in batch], 0)
    answers = padded([example.answer for example in batch], 0)
    read = model.encoder(input_ids=asked, attention_mask=asked != 0).last_hidden_state
    states = model.decoder(
        input_ids=torch.nn.functional.pad(answers[:, :-1], (1, 0)),
        encoder_hidden_states=read,
        encoder_attention_mask=asked != 0,
        use_cache=False,
    ).last_hidden_state
    pieces = torch.cat([torch.tensor(sorted(common)), asked.flatten(), answers.flatten()]).unique()
    scores = states[answers != 0] @ model.lm_head.weight[pieces].T
    return torch.nn.functional.cross_entropy(
        scores.float(), torch.searchsorted(pieces, answers[answers != 0])
    )
