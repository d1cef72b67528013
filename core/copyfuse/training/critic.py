"""Teach roberta-base to find the faults of an edit, and what each mention stands for."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from tokenizers import Tokenizer
from torch.nn import functional
from transformers import RobertaModel

from copyfuse.models import critic_input
from copyfuse.models.critic_input import FAULTS, JUDGED, LINK_WIDTH, RELATIONS, Part, Pieces
from copyfuse.models.notation import Task
from copyfuse.progress import Progress
from copyfuse.training.adapters import Course, adapt, batches, fit, padded
from copyfuse.training.references import LinkedPassage
from copyfuse.training.rows import Mark, Row

_BASE = "FacebookAI/roberta-base"
_LAYERS = r".*\.(query|value|output\.dense)"
_RATE = 0.0007
_ROWS_IN_A_BATCH, _PASSAGES_IN_A_BATCH = 3, 16
_UNPRINTABLE = {1: 1.0, 2: 1.0, 3: 0.85, 4: 0.15, 5: 0.0}  # readers differ over 3 and 4
_PADDING, _NEVER = 1, -1e4


def train_critic(
    rows: Sequence[Row], passages: Sequence[LinkedPassage], course: Course, progress: Progress
) -> None:
    tokenizer = Tokenizer.from_pretrained(_BASE)
    model = _model()
    marked = [row for row in rows if row.marks and row.task is not Task.SPLIT]
    losses = [
        partial(_fault_loss, model, tokenizer, batch)
        for batch in batches(marked, _ROWS_IN_A_BATCH, _characters)
    ] + [
        partial(_link_loss, model, tokenizer, batch)
        for batch in batches(passages, _PASSAGES_IN_A_BATCH, _characters)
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
    sizes |= {"mention": LINK_WIDTH, "antecedent": LINK_WIDTH}
    model.heads = torch.nn.ModuleDict(
        {name: torch.nn.Linear(width, n) for name, n in sizes.items()}
    )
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
        for mark in (*row.marks, *(Mark(text, 5, "") for text in row.references[:1]))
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
        for link in linked.links:
            own = pieces.within(link.mention.source, link.mention.start, link.mention.end)
            opening = pieces.within(link.mention.source, 0, link.mention.end)
            end = (opening if link.across_only else own)[0]
            right = [at for s in link.antecedents for at in pieces.within(s.source, s.start, s.end)]
            scores = offering[number, :end] @ asking[number, own].mean(0) / LINK_WIDTH**0.5
            chances = scores.log_softmax(0)[sorted({at for at in right if at < end}) or [0]]
            total = total - chances.logsumexp(0) / max(1, len(linked.links) / 3)
    return total / len(batch)
