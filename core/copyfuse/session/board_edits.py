"""What passes between the board and the rest of a session: a theme's graph, and the story."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from copyfuse.editing.graph.choices import Choices
from copyfuse.errors import CopyfuseError
from copyfuse.reports.arrangement import include_theme, steer_theme
from copyfuse.reports.draft import CombinedDraft, Theme
from copyfuse.reports.report import ReportPlace
from copyfuse.session.board import Board
from copyfuse.session.draft import Draft, DraftKind, Option, Outcome
from copyfuse.session.marks import Mark, MarkKind
from copyfuse.session.state import Edit, Session
from copyfuse.session.story import Extent, Grid, Splice, plain_lines
from copyfuse.text.wording import FUNCTION_WORDS


def change_board(session: Session, board: Board) -> Edit:
    """A theme's open graph goes when a report that it quotes is renamed or removed."""
    names = {report.name for report in board.reports}
    orphans = {
        draft.id: None
        for draft in session.drafts.values()
        if any(place.report not in names for place in draft.theme)
    }
    return Edit(drafts=orphans, anchors=orphans, board=board, shows=False)


def theme_draft(session: Session, theme: Theme, sentences: Sequence[ReportPlace] = ()) -> Draft:
    """For the graph view: the theme as it is told or would be fused, or else `sentences` of it."""
    board, places = session.board, tuple(sentences) or theme.sources
    draft = Draft(
        session.next_draft_id,
        tuple(board.report(place.report).text[place.start : place.end] for place in places),
        DraftKind.FUSION if len(places) > 1 else DraftKind.SHORTENING,
        theme.choices if places == theme.sources else Choices(mode=board.settings.mode),
        theme=places,
    )
    own = theme.group.wording if places == theme.group.sources else None
    if own is None:
        return draft
    written = (piece.text for piece in own.pieces if piece.source is None)
    if any(text[0].isalnum() and text.lower() not in FUNCTION_WORDS for text in written):
        return draft.write(own.text)  # typed, so steering must not overwrite it
    return replace(draft, outcome=Outcome(draft.choices, (Option(own, frozenset()),)))


def open_theme(session: Session, draft: Draft) -> Edit:
    """Its sources are not in the story, so its anchors are empty."""
    start = session.story.whole.start
    anchors = (Extent(start, start),) * len(draft.sources)
    return Edit(drafts={draft.id: draft}, anchors={draft.id: anchors})


def tell_theme(session: Session, draft: Draft) -> Edit:
    """Accept a theme's graph: the board's draft tells the theme that way from now on."""
    board = session.board
    if (theme := board.theme_of(draft.theme[0])) is None:
        raise CopyfuseError("Those sentences are no longer on the board. Open the theme again.")
    # The choices alone might give another wording under another house profile.
    own = draft.traced(plain_lines(draft.text).strip())
    group = board.group(theme)
    arrangement = steer_theme(board.arrangement, group, draft.theme, draft.choices, own)
    steered = next(group for group in arrangement.groups if draft.theme[0] in group.sentences)
    if steered.position is None:
        arrangement = include_theme(arrangement, steered)
    gone = {draft.id: None}
    return Edit(drafts=gone, anchors=gone, board=board.arrange(arrangement))


def would_lose_work(session: Session) -> bool:
    """Whether the story holds anything but an earlier draft of the board."""
    return session.story.text.strip() not in ("", session.board.used)


def use_as_story(session: Session) -> Edit:
    """The draft in place of the whole story, whose own edits go with it."""
    board = session.board
    if not (board.settled and board.draft and board.draft.text):
        raise CopyfuseError("There is no draft to use yet.")
    text, gone = plain_lines(board.draft.text), dict.fromkeys(session.drafts)
    return Edit(
        (Splice(session.story.whole, text),),
        gone,
        gone,
        boundaries={},
        baseline="",
        shows=False,
        board=replace(board, used=text),
        marks=tuple(sorted(set(_notes_on_figures(board.draft)))),
    )


def _notes_on_figures(draft: CombinedDraft) -> Iterator[Mark]:
    """Each at its figure or, if the sentence gives none, on the whole sentence."""
    grid = Grid(plain_lines(draft.text))
    for sentence, placed in groupby(draft.placed(), key=lambda word: word[3]):
        words = [(start, end, token.source) for start, end, token, _ in placed]
        for dispute in sentence.theme.disagreements:
            given = [figure.place for figure in dispute.figures]
            own = [w for w in words if w[2] and any(p.covers(w[2]) for p in given)] or words
            start, end = (len(plain_lines(draft.text[:at])) for at in (own[0][0], own[-1][1]))
            yield Mark(grid.extent(start, end), MarkKind.FIGURE, dispute.message)
