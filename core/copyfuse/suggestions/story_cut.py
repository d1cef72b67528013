"""Cut a story to a length, with the set of edits that costs it least."""

from collections.abc import Collection
from dataclasses import dataclass

from copyfuse.models.progress import Progress, unreported
from copyfuse.suggestions.analyser import Analyser
from copyfuse.suggestions.outline import Boundaries
from copyfuse.suggestions.suggestion import Suggestion
from copyfuse.text.document import Document
from copyfuse.text.wording import count_words


@dataclass(frozen=True, slots=True)
class StoryCut:
    suggestions: tuple[Suggestion, ...]  # in reading order; no two share a sentence
    before: int  # words, headings and all
    limit: int

    @property
    def words(self) -> int:
        return self.before - sum(suggestion.saved for suggestion in self.suggestions)

    @property
    def fits(self) -> bool:
        return self.words <= self.limit

    @property
    def message(self) -> str:
        return f"These edits take the story from {self.before:,} words to {self.words:,}."


def cut_story(
    analyser: Analyser,
    document: Document,
    max_words: int,
    *,
    dismissed: Collection[str] = (),
    boundaries: Boundaries | None = None,
    progress: Progress = unreported,
) -> StoryCut:
    """Raising in `progress` cancels. Asking again, with more `dismissed`, is quick."""
    cut = StoryCut((), count_words(document.text), max_words)
    for found in analyser.suggestions(document, progress):
        if not cut.fits and found.saved > 0 and found.identity not in dismissed:
            chosen = sorted((*cut.suggestions, found), key=lambda suggestion: suggestion.start)
            cut = StoryCut(tuple(chosen), cut.before, max_words)
    return cut
