"""Teach roberta-base to find the faults of an edit, and what each mention stands for."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import torch
from tokenizers import Tokenizer
from torch.nn import functional
from transformers import RobertaModel

from copyfuse.models import critic_input
from copyfuse.models.critic_input import (
    FAULTS,
    FURTHEST,
    JUDGED,
    LINK_WIDTH,
    RELATIONS,
    TIES,
    TURNS,
    Part,
    Passage,
    Pieces,
)
from copyfuse.models.encoder import MOST_PIECES
from copyfuse.models.notation import Task
from copyfuse.progress import Progress
from copyfuse.story.windows import windows
from copyfuse.text.span import Span
from copyfuse.training.adapters import Course, adapt, batches, fit, padded
from copyfuse.training.references import LinkedPassage
from copyfuse.training.rows import NEEDED, NEEDLESS, MarkedEdit, Row, Seams
from copyfuse.training.stretches import padding, sound_gaps, word_turns

_BASE = "FacebookAI/roberta-base"
_LAYERS = r".*\.(query|key|value|dense)"
_RATE = 0.0007
_ROWS_IN_A_BATCH, _PASSAGES_IN_A_BATCH, _WINDOWS_IN_A_BATCH = 3, 16, 2
_UNPRINTABLE = {1: 1.0, 2: 1.0, 3: 0.85, 4: 0.15, 5: 0.0}  # readers differ over 3 and 4
_NEW_WORD, _CUT_WORD, _STRETCH = 0.12, 0.03, 0.1  # what one mistake weighs in its passage
_PADDED_WORD = 0.3
_NEWS, _TIE, _SEAM_WORD, _TRIM = 0.04, 0.1, 0.04, 0.15
_TIES_OF_A_STORY = ("leans on", "answers", "repeats")
_TIES_OF_AN_ASSEMBLY = ("answers", "retells", "overtaken by")
_PADDING, _NEVER = 1, -1e4


def train_critic(
    rows: Sequence[Row], passages: Sequence[LinkedPassage], course: Course, progress: Progress
) -> None:
    tokenizer = Tokenizer.from_pretrained(_BASE)
    model = _model()
    marked = [row for row in rows if row.marks and row.task is not Task.SPLIT]
    stretched = [row for row in rows if row.stretches or row.padded]
    losses = [
        partial(_fault_loss, model, tokenizer, batch)
        for batch in batches(marked, _ROWS_IN_A_BATCH, _characters)
    ] + [
        partial(_link_loss, model, tokenizer, batch)
        for batch in batches(passages, _PASSAGES_IN_A_BATCH, _characters)
    ]
    losses += [
        partial(_cut_loss, model, tokenizer, batch)
        for batch in batches(stretched, _PASSAGES_IN_A_BATCH, _characters)
    ]
    losses += [
        partial(_story_loss, model, tokenizer, batch)
        for batch in batches([*_windows(rows)], _WINDOWS_IN_A_BATCH, lambda w: len(w[1]))
    ]
    random.Random(0).shuffle(losses)
    fit(model, losses, course, _RATE, progress)


def _characters(example: Row | LinkedPassage) -> int:
    return sum(map(len, example.sources))


def _model() -> Any:
    model = RobertaModel.from_pretrained(
        _BASE,
        add_pooling_layer=False,
        attn_implementation="eager",
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
    )
    adapt(model, _LAYERS)
    width = model.config.hidden_size
    model.parts = torch.nn.Embedding(len(Part), width)
    torch.nn.init.normal_(model.parts.weight, std=0.01)
    sizes = {"faults": len(FAULTS), "relations": len(RELATIONS)}
    sizes |= {"new": 1, "sentence": 2, "trim": 2, "overtaken": 1, "padding": 1, "turn": TURNS + 1}
    sizes |= dict.fromkeys(("adrift", "clinging", "passing"), 1)
    sizes |= dict.fromkeys(("mention", "antecedent", "opening", "closing"), LINK_WIDTH)
    sizes |= {f"{tie} {end}": LINK_WIDTH for tie in TIES for end in ("from", "to")}
    model.heads = torch.nn.ModuleDict(
        {name: torch.nn.Linear(width, n) for name, n in sizes.items()}
    )
    model.heads.distance = torch.nn.Linear(2 * FURTHEST + 1, len(TIES))
    torch.nn.init.constant_(model.heads.faults.bias, -3.0)
    return model


def _read(model: Any, batch: Sequence[Pieces]) -> tuple[Any, Any]:
    ids = padded([pieces.ids for pieces in batch], _PADDING)
    parts = padded([pieces.parts for pieces in batch], Part.PASSAGE)
    embedded = model.embeddings.word_embeddings(ids)
    embedded = embedded + model.parts(parts).to(embedded.dtype)
    return model(inputs_embeds=embedded, attention_mask=ids != _PADDING).last_hidden_state, parts


def _fault_loss(model: Any, tokenizer: Tokenizer, rows: Sequence[Row]) -> Any:
    """An edit is as bad as its worst seam, and should rank below its betters in the same row."""
    marks = [
        (number, row, mark)
        for number, row in enumerate(rows)
        for mark in (*row.marks, *(MarkedEdit(text, 5, "") for text in row.references[:1]))
    ]
    states, parts = _read(
        model,
        [
            critic_input.edit_beside_sources(
                tokenizer,
                row.sources,
                mark.text,
                shortened=row.has_limit or row.task is Task.COMMON,
            )
            for _, row, mark in marks
        ],
    )
    judged = torch.isin(parts, torch.tensor(JUDGED))
    odds = model.heads.faults(states).float().masked_fill(~judged[..., None], _NEVER).logsumexp(1)
    wanted = torch.tensor(
        [[_UNPRINTABLE[m.score], *(float(f in m.faults) for f in "FGL")] for _, _, m in marks]
    )
    loss = functional.binary_cross_entropy_with_logits(
        odds, wanted, weight=torch.tensor([1.0, 1.0, 0.5, 0.5]), reduction="sum"
    )
    numbers, scores = torch.tensor([[number, mark.score] for number, _, mark in marks]).T
    better = (numbers[:, None] == numbers) & (scores[:, None] > scores) & (scores[:, None] > 3)
    ranking = functional.softplus(odds[:, :1] - odds[:, 0])[better].sum()
    return (loss + 0.4 * ranking) / len(marks)


def _link_loss(model: Any, tokenizer: Tokenizer, batch: Sequence[LinkedPassage]) -> Any:
    """Each mention points at an earlier piece of text, or at the very first one if it is new."""
    read = [critic_input.passage(tokenizer, linked.sources) for linked in batch]
    states, _ = _read(model, read)
    asking, offering = (model.heads[name](states).float() for name in ("mention", "antecedent"))
    relations = model.heads.relations(states[:, 0]).float()
    total = 0 * relations.sum()
    for number, (linked, pieces) in enumerate(zip(batch, read, strict=True)):
        for name, holds in linked.relations.items():
            odds = relations[number, RELATIONS.index(name)]
            total = total + 0.4 * functional.softplus(-odds if holds else odds)
        for own, holds in zip(pieces.by_sentence(), linked.overtaken, strict=False):
            odds = model.heads.overtaken(states[number, own]).float().logsumexp(0)[0]
            odds = odds + critic_input.ODDS_OF_ANY_WORD
            total = total + functional.softplus(-odds if holds else odds)
        for source, spans in linked.new.items():
            words = [at for at in pieces.words if pieces.places[at][0] == source]
            new = {at for span in spans for at in pieces.within(source, span.start, span.end)}
            total = total + _NEW_WORD * functional.binary_cross_entropy_with_logits(
                model.heads.new(states[number, words]).float()[:, 0],
                torch.tensor([float(at in new) for at in words]),
                reduction="sum",
            )
        for link in linked.links:
            own = pieces.within(link.mention.source, link.mention.start, link.mention.end)
            opening = pieces.within(link.mention.source, 0, link.mention.end)
            end = (opening if link.across_only else own)[0]
            right = [at for s in link.antecedents for at in pieces.within(s.source, s.start, s.end)]
            scores = offering[number, :end] @ asking[number, own].mean(0) / LINK_WIDTH**0.5
            chances = scores.log_softmax(0)[sorted({at for at in right if at < end}) or [0]]
            total = total - chances.logsumexp(0) / max(1, len(linked.links) / 3)
    return total / len(batch)


def _cut_loss(model: Any, tokenizer: Tokenizer, rows: Sequence[Row]) -> Any:
    """When each word is cut, and from which word to which a stretch can go whole."""
    read = [critic_input.passage(tokenizer, row.sources) for row in rows]
    states, _ = _read(model, read)
    total = torch.tensor(0.0)
    for own, row, pieces in zip(states, rows, read, strict=True):
        turns, opening, closing, empty = (
            model.heads[name](own[pieces.words]).float()
            for name in ("turn", "opening", "closing", "padding")
        )
        if row.padded:
            total = total + _PADDED_WORD * functional.binary_cross_entropy_with_logits(
                empty[:, 0], torch.tensor(padding(row.stretches, pieces)).float(), reduction="sum"
            )
        if row.kind == "padding":  # nothing else is marked in it
            continue
        total = total + _CUT_WORD * functional.binary_cross_entropy_with_logits(
            turns, torch.tensor(word_turns(row.stretches, pieces)).float(), reduction="sum"
        )
        odds = (opening @ closing.T).float() / LINK_WIDTH**0.5 + critic_input.ODDS_OF_ANY_GAP
        wanted = torch.zeros_like(odds)
        for first, last in sound_gaps(row.stretches, pieces):
            wanted[first, last] = 1
        losses = functional.binary_cross_entropy_with_logits(odds, wanted, reduction="none")
        total = total + _STRETCH * losses.triu().sum()
    return total / len(rows)


def _windows(rows: Sequence[Row]) -> Iterator[tuple[Row, list[int]]]:
    return (
        (row, numbers) for row in rows if row.news or row.trims for numbers in windows(row.sources)
    )


def _story_loss(model: Any, tokenizer: Tokenizer, batch: Sequence[tuple[Row, list[int]]]) -> Any:
    """What each sentence is worth, and how it stands to each other one."""
    total = 0 * model.heads.distance.bias.sum()
    for row, numbers in batch:
        read = critic_input.passage(tokenizer, [row.sources[number] for number in numbers])
        if len(read.ids) > MOST_PIECES:
            continue
        states = _read(model, [read])[0][0]
        if row.trims:
            total = total + _TRIM * _trim_loss(model, states, read, row, numbers)
        if not row.news:
            continue
        means = torch.stack([states[own].mean(0) for own in read.by_sentence()])
        news, replies = model.heads.sentence(means).float().T
        wanted = torch.tensor([row.news[number] - critic_input.USUAL_NEWS for number in numbers])
        answering = {one for one, tie, _ in row.ties if tie == "answers"}
        total = total + _NEWS * functional.mse_loss(news, wanted, reduction="sum")
        total = total + _TIE * _misses(replies, [number in answering for number in numbers])
        total = total + _TIE * _tie_loss(model, states, read, row, numbers)
        if row.seams:
            total = total + _seam_loss(model, states, read, row.seams, numbers)
    return total / len(batch)


def _trim_loss(model: Any, states: Any, read: Passage, row: Row, numbers: list[int]) -> Any:
    odds, total = model.heads.trim(states).float(), torch.tensor(0.0)
    for span, verdict in row.trims:
        if own := sorted(_pieces_of([span], read, numbers)):
            total = total + _misses(odds[own].mean(0), [verdict == NEEDLESS, verdict == NEEDED])
    return total


def _tie_loss(model: Any, states: Any, read: Passage, row: Row, numbers: list[int]) -> Any:
    pieces, total = read.by_sentence(), torch.tensor(0.0)
    nearness = model.heads.distance(torch.tensor(critic_input.distances(len(numbers)))).float()
    others = ~torch.eye(len(numbers), dtype=torch.bool)
    for tie in _TIES_OF_AN_ASSEMBLY if row.seams else _TIES_OF_A_STORY:
        odds = model.heads[f"{tie} from"](states) @ model.heads[f"{tie} to"](states).T
        odds = odds.float() / LINK_WIDTH**0.5
        odds = torch.stack([odds[own].logsumexp(0) for own in pieces])
        odds = torch.stack([odds[:, own].logsumexp(1) for own in pieces], dim=1)
        odds = odds + nearness[..., TIES.index(tie)] + critic_input.ODDS_OF_ANY_TIE
        tied = [(a, tie, b) in row.ties for a in numbers for b in numbers if a != b]
        total = total + _misses(odds[others], tied)
    return total


def _seam_loss(model: Any, states: Any, read: Passage, seams: Seams, numbers: list[int]) -> Any:
    """Word by word, and for each sentence by its likeliest word, as it will be asked."""
    total, pieces = torch.tensor(0.0), read.by_sentence()
    # Away from its neighbour, there is no telling whether a sentence went on from it.
    in_place = [own for n, own in zip(numbers, pieces, strict=True) if n not in seams.parted]
    for name, spans, judged in (
        ("adrift", seams.adrift, pieces),
        ("clinging", seams.clinging, in_place),
    ):
        odds = model.heads[name](states).float()[:, 0] + critic_input.ODDS_OF_ANY_WORD
        held, every = _pieces_of(spans, read, numbers), [at for own in judged for at in own]
        total = total + _SEAM_WORD * _misses(odds[every], [at in held for at in every])
        worst = torch.stack([odds[own].max() for own in judged])
        total = total + _TIE * _misses(worst, [not held.isdisjoint(own) for own in judged])
    odds = model.heads.passing(states).float()[:, 0] + critic_input.ODDS_OF_ANY_WORD
    passing = torch.stack([odds[own].logsumexp(0) for own in pieces])
    return total + _TIE * _misses(passing, [seams.passing[number] for number in numbers])


def _pieces_of(spans: Sequence[Span], read: Passage, numbers: list[int]) -> set[int]:
    shown = (span for span in spans if span.source in numbers)
    return {at for s in shown for at in read.within(numbers.index(s.source), s.start, s.end)}


def _misses(odds: Any, truths: Sequence[bool]) -> Any:
    wanted = torch.tensor(truths, dtype=torch.float32)
    return functional.binary_cross_entropy_with_logits(odds, wanted, reduction="sum")
