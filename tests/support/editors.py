"""Simulated editors with steady tastes, who work on a session as the window does."""

import json
import re
from dataclasses import dataclass, replace

from copyfuse.learning.house.daily import edits_in, learn, study
from copyfuse.session import edits
from copyfuse.session.state import Session
from copyfuse.session.story import Story
from drafting import extent_of, solve

ANDS = frozenset({"shared subject", "shared auxiliary"})


@dataclass(frozen=True)
class Taste:
    liked: frozenset
    disliked: frozenset
    needs: str = ""  # a pattern in the second sentence, which spares parsing the rest

    def likes(self, version):
        return any(arc.label in self.liked for arc in version.solution.arcs)

    def may_apply(self, pair, labels_in):
        return re.search(self.needs, pair[1]) and all(
            labels_in(pair) & kinds for kinds in (self.liked, self.disliked)
        )

    def applies(self, versions):
        labels = {arc.label for v in versions if not v.warnings for arc in v.solution.arcs}
        return labels & self.liked and labels & self.disliked


TASTES = {
    "who over and": Taste(frozenset({"relative"}), ANDS),
    "and over who": Taste(ANDS, frozenset({"relative"})),
    "ing over and": Taste(frozenset({"participle"}), ANDS),
    "opening phrase": Taste(frozenset({"opening phrase"}), ANDS | {"relative", "reduced relative"}),
    "who in full": Taste(
        frozenset({"relative"}),
        frozenset({"apposition", "reduced relative"}),
        r"^(\S+ ){1,3}(is|was|are|were) ",
    ),
}


def edit_story(engine, pairs, taste):
    """Fuse each pair, and accept the first wording of a liked kind that has no warning."""
    session = Session(Story("\n\n".join(" ".join(pair) for pair in pairs)))
    for first, second in pairs:
        text = session.story.text
        start = text.index(f"{first} {second}")
        masked = re.sub(r"[^\n]", "\0", text[:start]) + text[start:]
        session.apply(edits.start_draft(session, [extent_of(masked, s) for s in (first, second)]))
        solve(engine, session)
        draft = session.drafts[session.current]
        for number, option in enumerate(draft.options):
            if not option.warnings and any(key.label in taste.liked for key in option.arcs):
                session.apply(edits.accept(session, draft.pick(number)))
                break
    return session


def teach(shelf, name, session, engine):
    """Returns the engine in the profile's style, by way of its file."""
    studied = study(edits_in(session.drafts.values(), session.board), engine)
    shelf.save(learn(shelf.load_or_start(name), studied).profile)
    return replace(engine, weights=shelf.load(name).weights(engine.weights))


_PEOPLE = ["Ada Quill", "Bram Okoro", "Cora Venn", "Dov Marlow", "Edith Sarn", "Felix Yarrow"]
_DEEDS = [
    ("runs a bakery in Leeds", "opposes the new bypass"),
    ("teaches chemistry at the college", "wants smaller classes"),
    ("owns three trawlers", "blames the quota for the losses"),
    ("chairs the harbour board", "expects a busy summer"),
    ("manages the county orchestra", "plans a tour of Spain"),
    ("edits the parish newsletter", "collects antique clocks"),
    ("coaches the junior team", "hopes for a new pitch"),
]
_NEWS = ["opened a clinic", "sold the depot", "repaired the pier", "closed the quarry"]
_TIMES = ["on Monday", "last week", "in March", "on Friday"]
_PLACES = ["in Leeds", "in Bristol", "in Glasgow"]


def profiles_of_people(count):
    """Pairs of sentences that join as well with "and" as with "who"."""
    return [
        (f"{_PEOPLE[n % 6]} {_DEEDS[n % 7][0]}.", f"{['She', 'He'][n % 2]} {_DEEDS[n % 7][1]}.")
        for n in range(count)
    ]


def archive_rows(count, cut="place"):
    """A desk that joins with "who", and cuts the place before the time, or the other way."""
    rows = []
    for n, (first, second) in enumerate(profiles_of_people(count)):
        name, time, place = _PEOPLE[n % 6], _TIMES[n // 4 % 4], _PLACES[n % 3]
        joined = f"{name}, who {first.removeprefix(name)[1:-1]}, {second.split(' ', 1)[1]}"
        news = f"{name} {_NEWS[n % 4]}"
        short = f"{news} {time if cut == 'place' else place}."
        rows += [
            {"doc": f"story {n // 2}", "sources": [first, second], "references": [joined]},
            {"doc": f"story {n // 2}", "source": f"{news} {place} {time}.", "references": [short]},
        ]
    return rows


def write_rows(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
    return path
