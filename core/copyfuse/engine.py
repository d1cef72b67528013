"""The models and weights that every pipeline works with."""

import threading
from dataclasses import dataclass

from copyfuse.models import download
from copyfuse.models.critic import Critic
from copyfuse.models.drafter import Drafter
from copyfuse.models.language_model import LanguageModel
from copyfuse.models.parser import Parser
from copyfuse.models.vectors import WordVectors
from copyfuse.progress import Progress
from copyfuse.text.style_sheet import NO_SHEET, StyleSheet
from copyfuse.weights import Weights, shipped_weights


@dataclass(frozen=True, eq=False)
class Engine:
    parser: Parser
    vectors: WordVectors
    drafter: Drafter | None  # without one, only grammar and the critic propose
    critic: Critic
    language_model: LanguageModel | None  # without one, readability is not scored
    weights: Weights
    style: StyleSheet = NO_SHEET


_loaded: list[Engine] = []
_loading = threading.Lock()


def load_engine(progress: Progress | None = None) -> Engine:
    """The shipped engine, loaded once. Its models are downloaded if they are missing."""
    with _loading:
        if not _loaded:
            _loaded.append(
                Engine(
                    Parser(download.parser_location(progress)),
                    WordVectors(download.VECTORS.location(progress)),
                    Drafter(download.DRAFTER.location(progress)),
                    Critic(download.CRITIC.location(progress)),
                    LanguageModel(download.LANGUAGE_MODEL.location(progress)),
                    shipped_weights(),
                )
            )
    return _loaded[0]
