"""The models and weights that every pipeline works with."""

import threading
from dataclasses import dataclass

from copyfuse.models import download
from copyfuse.models.critic import Critic
from copyfuse.models.drafter import Drafter
from copyfuse.models.language_model import LanguageModel
from copyfuse.models.notation import Task, request
from copyfuse.models.parser import Parser
from copyfuse.models.vectors import WordVectors
from copyfuse.progress import Progress
from copyfuse.text.style_sheet import NO_SHEET, StyleSheet
from copyfuse.weights import Weights, shipped_weights

_ANY_TEXT = "Ready."


@dataclass(frozen=True, eq=False)
class Engine:
    parser: Parser
    vectors: WordVectors
    drafter: Drafter | None  # without one, only grammar and the critic propose
    critic: Critic
    language_model: LanguageModel | None  # without one, readability is not scored
    weights: Weights
    style: StyleSheet = NO_SHEET

    def warm_up(self) -> None:
        """Load now what an edit would otherwise wait for."""
        self.parser.parse(_ANY_TEXT)
        self.critic.references((_ANY_TEXT,), (), ())
        if self.drafter:
            self.drafter.draft(request(Task.JOIN, (_ANY_TEXT,)))


_loaded: list[Engine] = []
_loading = threading.Lock()


def load_engine(progress: Progress | None = None) -> Engine:
    """The shipped engine. Missing models are downloaded now, and each loads at its first use."""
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
