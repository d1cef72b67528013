"""The two spaCy components by which a converted transformer pipeline runs without PyTorch."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model, noop

from copyfuse.models.encoder import Encoder

COMPONENT, LISTENER = "copyfuse_encoder", "copyfuse.EncoderListener.v1"
_WIDTH = 768
_WINDOW, _STRIDE = 144, 104  # in pieces, as the pipeline was trained
_START, _END = 0, 2


class _EncoderComponent:
    """Sets `doc.tensor` to the mean of each token's pieces."""

    _encoder: Encoder

    def from_disk(self, path: Path, exclude: Iterable[str] = ()) -> Self:
        self._encoder = Encoder(path, "parser")
        return self

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 32) -> Iterator[Doc]:
        waiting = iter(docs)
        while batch := list(islice(waiting, batch_size)):
            pieces = [self._pieces(doc) for doc in batch]
            whole = [[_START, *(piece for token in own for piece in token), _END] for own in pieces]
            starts = [range(0, max(1, len(ids) - _WINDOW + _STRIDE), _STRIDE) for ids in whole]
            windows = [
                ids[at : at + _WINDOW] for ids, own in zip(whole, starts, strict=True) for at in own
            ]
            states = iter(self._encoder.states(windows))
            for doc, own, ids, places in zip(batch, pieces, whole, starts, strict=True):
                total, seen = np.zeros((len(ids), _WIDTH), np.float32), np.zeros((len(ids), 1))
                for at in places:
                    total[at : at + _WINDOW] += next(states)
                    seen[at : at + _WINDOW] += 1
                tokens = np.split((total / seen)[1:], np.cumsum([len(token) for token in own]))[:-1]
                means: Any = np.array([token.mean(axis=0) for token in tokens], np.float32)
                doc.tensor = np.reshape(means, (len(doc), _WIDTH))
                yield doc

    def _pieces(self, doc: Doc) -> list[list[int]]:
        texts = [(doc[t.i - 1].whitespace_ if t.i else "") + t.text for t in doc]
        tokenizer = self._encoder.tokenizer
        return [tokenizer.encode(text, add_special_tokens=False).ids for text in texts]


@Language.factory(COMPONENT)
def _make_encoder(nlp: Language, name: str) -> _EncoderComponent:
    return _EncoderComponent()


@registry.architectures(LISTENER)  # type: ignore[untyped-decorator]
def _make_listener() -> Model[Any, Any]:
    """The child and grandchild do nothing, but the saved weights expect them."""

    def forward(model: Any, docs: list[Doc], is_train: bool) -> tuple[list[Any], Any]:
        tensors = [
            doc.tensor if doc.tensor.size else np.zeros((len(doc), _WIDTH), "f") for doc in docs
        ]
        return tensors, lambda gradient: []

    pooling: Model[Any, Any] = noop()
    child: Model[Any, Any] = noop(pooling)
    return Model(
        "listener", forward, dims={"nO": _WIDTH}, layers=[child], refs={"pooling": pooling}
    )
