"""The models and weights that every pipeline works with."""

import threading
from dataclasses import dataclass

from copyfuse.models.download import (
    entailment_model_location,
    language_model_location,
    parser_location,
)
from copyfuse.models.entailment import EntailmentModel
from copyfuse.models.language_model import LanguageModel
from copyfuse.parsing.parser import Parser
from copyfuse.progress import Progress
from copyfuse.scoring.hand_set import HAND_SET
from copyfuse.scoring.weights import Weights, shipped_weights


@dataclass(frozen=True, eq=False)
class Engine:
    parser: Parser
    language_model: LanguageModel | None  # without one, wordings keep the solver's order
    entailment: EntailmentModel
    weights: Weights


_loaded: list[Engine] = []
_loading = threading.Lock()


def load_engine(progress: Progress | None = None) -> Engine:
    """The shipped engine, loaded once. Its models are downloaded if they are missing."""
    with _loading:
        if not _loaded:
            parser = Parser(parser_location(progress))
            language_model = LanguageModel(language_model_location(progress))
            entailment = EntailmentModel(entailment_model_location(progress))
            _loaded.append(Engine(parser, language_model, entailment, HAND_SET | shipped_weights()))
    return _loaded[0]
