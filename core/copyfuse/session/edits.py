"""What the editor can do to a session, each as an `Edit` to apply."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from copyfuse.editing.graph.choices import NO_CHOICES, Choices
from copyfuse.errors import CopyfuseError
from copyfuse.session.board_edits import tell_theme
from copyfuse.session.draft import Draft, DraftKind
from copyfuse.session.sentences import is_in_a_quotation, sentences_near, unwrapped
from copyfuse.session.state import Edit, Session
from copyfuse.session.story import Extent, Place, Splice, Story, plain_lines
from copyfuse.text.span import Span

_FEWEST_PASTED = 3  # words, more than which no key or input method gives at once


def sources_at(session: Session, sentences: Sequence[Extent]) -> tuple[str, ...]:
    return tuple(unwrapped(session.story.read(sentence)) for sentence in sentences)


def start_draft(
    session: Session,
    sentences: Sequence[Extent],
    kind: DraftKind = DraftKind.FUSION,
    choices: Choices = NO_CHOICES,
) -> Edit:
    """`sentences` are in story order and do not overlap."""
    gaps = _gaps(session, sentences) if kind is DraftKind.SHORTENING else ()
    if "".join(gaps).strip():
        raise CopyfuseError("To shorten several sentences, select ones that follow each other.")
    _check_quotation_marks(session.story, sentences)
    sources = sources_at(session, sentences)
    draft = Draft(session.next_draft_id, sources, kind, choices, gaps=gaps, only_seen=True)
    return Edit(drafts={draft.id: draft}, anchors={draft.id: tuple(sentences)})


def _check_quotation_marks(story: Story, sentences: Sequence[Extent]) -> None:
    """The engine knows quoted words only by a mark among the sentences that it is given."""
    edges = ([is_in_a_quotation(story, place) for place in sentence] for sentence in sentences)
    if any(is_quoted and all(map(all, run)) for is_quoted, run in groupby(edges, key=any)):
        raise CopyfuseError(
            "These words are inside a quotation, which Copyfuse never rewords. "
            "If they should not be, add the closing quotation mark before them."
        )


def draft_at(session: Session, sentences: Sequence[Extent], kind: DraftKind) -> int | None:
    """The draft of that kind which these very sentences have already."""
    for number, draft in session.kept_drafts.items():
        is_here = session.anchors[number] == tuple(sentences)
        if is_here and draft.kind is kind and in_place(session, draft):
            return number
    return None


def last_focus(session: Session) -> str:
    """A piece is about the same thing from one cut to the next."""
    cuts = [draft for draft in session.drafts.values() if draft.kind is DraftKind.SHORTENING]
    return max(cuts, key=lambda draft: draft.id).choices.focus if cuts else ""


def revise(draft: Draft) -> Edit:
    return Edit(drafts={draft.id: replace(draft, only_seen=False)})


def discard(draft: Draft) -> Edit:
    return Edit(drafts={draft.id: None}, anchors={draft.id: None})


def in_place(session: Session, draft: Draft) -> bool:
    """Whether the story still reads as it did where accepting `draft` would write."""
    if draft.theme:
        return True
    expected = draft.sources if draft.accepted is None else (unwrapped(draft.accepted),)
    anchors = session.anchors[draft.id]
    if draft.kind is DraftKind.SHORTENING and "".join(_gaps(session, anchors)).strip():
        return False
    return sources_at(session, anchors) == expected


def place_in_story(session: Session, draft: Draft, span: Span) -> Extent | None:
    """Where part of a source is in the story, for as long as it is there."""
    if draft.accepted is not None or span.source >= len(draft.sources):
        return None
    sentence, source = session.anchors[draft.id][span.source], draft.sources[span.source]
    text = session.story.read(sentence)
    if unwrapped(text) != source:
        return None
    # Unwrapping changed only spaces, so count the other characters.
    marks = [n for n, character in enumerate(text) if not character.isspace()]
    first, last = (len("".join(source[:end].split())) for end in (span.start, span.end))
    if first >= last:
        return None
    start, end = marks[first], marks[last - 1] + 1
    return Extent(sentence.start.after(text[:start]), sentence.start.after(text[:end]))


def accept(session: Session, draft: Draft) -> Edit:
    """Put the draft's sentence where its first source is, and take the other sources out."""
    if not draft.text.strip() or not (draft.settled or draft.by_hand):
        raise CopyfuseError("There is no sentence to accept yet.")
    if draft.theme:
        return tell_theme(session, draft)
    if not in_place(session, draft):
        raise CopyfuseError(
            "The story has changed here since this edit was drafted, and accepting would "
            "overwrite that. Select the sentences and start again."
        )
    return write_in(session, draft, session.anchors[draft.id])


def write_in(session: Session, draft: Draft, sentences: Sequence[Extent]) -> Edit:
    """`draft` in place of `sentences`, unchecked. It need not be in the session yet."""
    first, *others = sentences
    if draft.kind is DraftKind.SHORTENING and others:
        draft = replace(draft, gaps=_gaps(session, sentences))
        first, others = Extent(first.start, others[-1].end), []
    text = plain_lines(draft.copy)
    written = Splice(first, text)
    return Edit(
        (*removals(session, others), written),
        {draft.id: replace(draft, accepted=text, only_seen=False)},
        {draft.id: (written.new,)},
        baseline=baseline_for(session),
    )


def baseline_for(session: Session) -> str:
    """What tracked changes will be shown against, if there is no original file."""
    return "" if session.original else session.baseline or session.story.text


def typed(session: Session, splice: Splice) -> Edit:
    """Changes to a pasted story are tracked from the moment that all of it has been pasted."""
    story = session.story
    if (
        session.original is None
        and len(splice.text.split(maxsplit=_FEWEST_PASTED)) > _FEWEST_PASTED
    ):
        if splice.old == story.whole or not story.word_count:
            return Edit((splice,), baseline=_spliced(story, splice))
        if splice.old.start == story.end and story.text.rstrip() == session.baseline.rstrip():
            return Edit((splice,), baseline=story.text + splice.text)
    return Edit((splice,))


def removals(session: Session, sentences: Sequence[Extent]) -> list[Splice]:
    # Each removal changes the space that the next one sees, so rehearse them on a copy.
    rehearsal = Story()
    rehearsal.lines = list(session.story.lines)
    splices = []
    for sentence in reversed(sentences):
        splices.append(_removal(rehearsal, sentence))
        rehearsal.apply(splices[-1])
    return splices


def split_sentence(session: Session, place: Place) -> Edit:
    """Start a new sentence at the first word from `place` on."""
    start = session.story.space_after(place).end
    near = sentences_near(session.story, session.boundaries, Extent(start, start))
    if not any(sentence.start < start < sentence.end for sentence in near):
        raise CopyfuseError("Put the cursor inside a sentence, where the next one should start.")
    return Edit(boundaries={**session.boundaries, start: True})


def join_sentences(session: Session, selection: Extent) -> Edit:
    """Count the selected sentences as one; or the one at the cursor and the one before it."""
    near = sentences_near(session.story, session.boundaries, selection)
    starts = [sentence.start for sentence in near if sentence.overlaps(selection)][1:]
    starts = starts or [s.start for s in near[1:] if s.touches(selection)][-1:]
    if not starts:
        raise CopyfuseError("Select across the false sentence break, or put the cursor after it.")
    # A break that the editor made earlier may since have had spaces typed after it.
    kept = {
        place: begins
        for place, begins in session.boundaries.items()
        if session.story.space_after(place).end not in starts
    }
    return Edit(boundaries=kept | dict.fromkeys(starts, False))


def _spliced(story: Story, splice: Splice) -> str:
    rehearsal = Story(story.text)
    rehearsal.apply(splice)
    return rehearsal.text


def _gaps(session: Session, sentences: Sequence[Extent]) -> tuple[str, ...]:
    return tuple(session.story.read(Extent(a.end, b.start)) for a, b in pairwise(sentences))


def _removal(story: Story, sentence: Extent) -> Splice:
    """Take out a sentence and the space on one side of it, keeping any paragraph break."""
    before, after = story.space_before(sentence.start), story.space_after(sentence.end)
    starts_paragraph = before.end.line - before.start.line > after.end.line - after.start.line
    if after.end != story.end and (starts_paragraph or after.start == after.end):
        return Splice(Extent(sentence.start, after.end), "")
    return Splice(Extent(before.start, sentence.end), "")
