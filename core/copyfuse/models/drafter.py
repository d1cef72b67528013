"""The model that drafts edits. A draft is only ever read for its arcs, never shown."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from copyfuse.models import notation
from copyfuse.models.encoder import loading
from copyfuse.models.notation import Task

_BEAMS = 8
_MOST_PIECES = 200  # longer than anything it was taught on
_ANSWERS_REMEMBERED = 256


@dataclass(frozen=True, slots=True)
class Drafted:
    text: str
    log_probability: float


class Drafter:
    """Runs on one thread, as a second makes decoding slower. Safe to share between threads."""

    def __init__(self, folder: str | Path) -> None:
        import ctranslate2
        from tokenizers import Tokenizer

        with loading("drafter", folder):
            self._model = ctranslate2.Translator(str(folder), intra_threads=1)
            self._tokenizer = Tokenizer.from_file(str(Path(folder) / "tokenizer.json"))
        self._tokenizer.encode_special_tokens = True  # "</s>" in a story is only text
        self.draft = lru_cache(_ANSWERS_REMEMBERED)(self._draft)

    def _draft(self, task: Task, sources: tuple[str, ...]) -> tuple[Drafted, ...]:
        """The likeliest first."""
        asked = self._tokenizer.encode(notation.prompt(task, sources))
        if len(asked) > _MOST_PIECES:
            return ()
        (result,) = self._model.translate_batch(
            [[self._tokenizer.id_to_token(piece) for piece in asked.ids]],
            beam_size=_BEAMS,
            num_hypotheses=_BEAMS,
            length_penalty=0,
            max_decoding_length=min(len(asked) + 8, 72),
            return_scores=True,
            use_vmap=True,
            no_repeat_ngram_size=4,
        )
        written = (self._tokenizer.decoder.decode(pieces) for pieces in result.hypotheses)
        sentences = (notation.sentence(answer, sources) for answer in written)
        return tuple(
            Drafted(text, score)
            for text, score in zip(sentences, result.scores, strict=True)
            if text
        )
