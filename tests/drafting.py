"""Sessions and solved drafts for tests."""

from copyfuse.session import edits
from copyfuse.session.diagram import diagram_of
from copyfuse.session.draft import Outcome
from copyfuse.session.sentences import sentences_in
from copyfuse.session.state import Session
from copyfuse.session.story import Extent, Place, Story

FERRY = "The ferry left at noon. It carried forty cars, the port said."
HOSTILE = (
    'The <b>firm</b> & its "C:\\new\\N" &amp; 😀 unit grew. '
    "It opened مكتب جديد: <img src=x> in Cairo\\."
)


def place_at(text, offset):
    return Place(0, 0).after(text[:offset])


def extent_of(text, part):
    start = text.index(part)
    return Extent(place_at(text, start), place_at(text, start + len(part)))


def all_sentences(session):
    return sentences_in(session.story, session.boundaries, Extent(Place(0, 0), session.story.end))


def drafted(text, *numbers, **how):
    """A session with one draft, of the numbered sentences or else of them all."""
    session = Session(Story(text))
    found = all_sentences(session)
    session.apply(edits.start_draft(session, [found[n] for n in numbers] or found, **how))
    return session


def solve(engine, session):
    """Settle the draft on show, and return its diagram."""
    from copyfuse.editing.fuse import fuse_sentences
    from copyfuse.editing.shorten import shorten_sentences

    draft = session.drafts[session.current]
    sentences = draft.sentences or tuple(engine.parser.parse_all(draft.sources))
    pipeline = fuse_sentences if draft.kind == "fusion" else shorten_sentences
    result = pipeline(engine, sentences, draft.choices)
    session.settle(draft.id, sentences, engine.parser.version, Outcome.of(draft, result))
    return diagram_of(session.drafts[draft.id], result)


def contents(session):
    return session.story.text, dict(session.drafts), dict(session.anchors), session.boundaries
