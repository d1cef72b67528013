"""The model that drafts edits. A draft is only ever read for its arcs, never shown."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from copyfuse.models import notation
from copyfuse.models.cores import running
from copyfuse.models.loading import on_first_use, tokenizer_in
from copyfuse.models.notation import Request

# The first sentences to end are those that left facts out, so the search goes on for more.
_BEAMS, _PATIENCE = 8, 2
_MOST_PIECES = 200  # longer than anything it was taught on
_ANSWERS_REMEMBERED = 256


@dataclass(frozen=True, slots=True)
class Drafted:
    text: str
    log_probability: float


class Drafter:
    """Runs on one thread, as a second makes decoding slower. Safe to share between threads."""

    def __init__(self, folder: str | Path) -> None:
        self._model = on_first_use("drafter", folder, _model_in)
        self._tokenizer = on_first_use("drafter", folder, tokenizer_in)
        self.draft = lru_cache(_ANSWERS_REMEMBERED)(self._draft)

    def _draft(self, *requests: Request) -> tuple[Drafted, ...]:
        """The requests share the beams, and take turns in the answer, each likeliest first."""
        tokenizer = self._tokenizer()
        asked = [tokenizer.encode(request.prompt) for request in requests]
        longest, beams = max(map(len, asked)), _BEAMS // len(requests)
        if longest > _MOST_PIECES:
            return ()
        with running():
            results = self._model().translate_batch(
                [[tokenizer.id_to_token(piece) for piece in each.ids] for each in asked],
                beam_size=beams,
                patience=_PATIENCE,
                num_hypotheses=beams * _PATIENCE,
                length_penalty=1,
                max_decoding_length=min(longest + 8, 72),
                return_scores=True,
                use_vmap=True,
                no_repeat_ngram_size=4,
            )
        drafts = [
            (rank, Drafted(text, score * len(pieces)))
            for request, result in zip(requests, results, strict=True)
            for rank, (pieces, score) in enumerate(
                zip(result.hypotheses, result.scores, strict=True)
            )
            if (text := notation.sentence(tokenizer.decoder.decode(pieces), request.sources))
        ]
        return tuple(draft for _, draft in sorted(drafts, key=lambda ranked: ranked[0]))


def _model_in(folder: Path) -> Any:
    import ctranslate2

    return ctranslate2.Translator(str(folder), intra_threads=1)
