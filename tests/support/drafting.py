"""Sessions and solved drafts for tests."""

from copyfuse.session import edits
from copyfuse.session.diagram import diagram_of
from copyfuse.session.draft import Outcome
from copyfuse.session.sentences import sentences_in
from copyfuse.session.state import Session
from copyfuse.session.story import Extent, Place, Story

FERRY = "The ferry left at noon. It carried forty cars, the port said."
# Each has a phrase that the other lacks, so grammar alone proposes grafts.
FIRES = "A fire destroyed a warehouse in Leeds. A fire destroyed a warehouse on Monday."
# Invented, and as long as real news.
EMAILS = (
    "Detectives investigating the collapse of the Harbourside building society raided the home of "
    "its former chief executive, Martin Keane, early on Tuesday after a two-year inquiry by the "
    "financial regulator, and took away three computers, a box of ledgers and more than 4,000 "
    "emails. The emails were found on a laptop hidden in a garden shed and appear to show that "
    "senior managers knew about a £38 million hole in the accounts for at least nine months before "
    "the society's savers were told that their money was at risk."
)
GASWORKS = (
    "The county council has approved a plan to build 240 homes on the site of the old Wendmouth "
    "gasworks, ending a dispute that has divided the town for almost a decade. The plan was drawn "
    "up by a local housing trust and includes a primary school, a doctors' surgery and a riverside "
    "park that will be open to the public. It was opposed by more than 600 residents, who told "
    "councillors at a meeting on Monday that the narrow roads around the site could not cope with "
    "the extra traffic."
)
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


def contrary_taste(pair):
    """A profile's changes that put a runner-up first, whichever join the models prefer."""
    import copyfuse
    from copyfuse.learning.house.profile import Profile
    from copyfuse.learning.house.tastes import STYLES

    first, *others = copyfuse.fuse(pair).versions
    for other in others:
        labels = sorted(STYLES.keys() & {key.label for key in other.solution.keys})
        changes = {f"join:{STYLES[label]}": 7.0 for label in labels[:1]}
        styled = copyfuse.fuse(pair, profile=Profile("Desk", changes, changes))
        if styled.text == other.text != first.text:
            return changes
    raise AssertionError(f"No taste can change “{first.text}”")


def contents(session):
    return session.story.text, dict(session.drafts), dict(session.anchors), session.boundaries
