"""What every kind of join needs to know, and the features that all of them carry."""

from collections.abc import Iterator, Sequence

from copyfuse.graph import clauses
from copyfuse.graph.choices import ArcKind
from copyfuse.graph.joins.openings import Opening, read_opening
from copyfuse.graph.labels import COORDINATING, KEEP_THEIR_SUBJECT, OF_VERBS, Join
from copyfuse.graph.likeness import ALIKE
from copyfuse.graph.merges.details import share_a_particle
from copyfuse.graph.merges.repeats import is_repeated
from copyfuse.graph.merges.roles import main_claim
from copyfuse.graph.merges.things import Things
from copyfuse.graph.model import Arc, Disagreement, Unit
from copyfuse.graph.run_on import RunOn

_PRONOUNS = {"he": "he", "she": "he", "it": "it", "they": "they", "this": "this"}
_NEWSY = {"now", "tomorrow", "tonight", "will", "week", "month"}

# The feature of a join that would garble or falsify. It is proposed only if the editor insists.
GARBLES = "garbles"

Needs = tuple[tuple[Unit, Unit], ...]


class Proposer:
    def __init__(
        self, things: Things, merges: Sequence[Arc], disagreements: Sequence[Disagreement]
    ) -> None:
        self.things, self.forest = things, things.forest
        self.openings = [read_opening(self.forest, top) for top in self.forest.tops]
        self.run_on = RunOn.among(self.forest.sentences)
        self._at_odds = {frozenset((d.one.source, d.other.source)) for d in disagreements}
        self._heads: dict[Unit, list[Unit]] = {}
        for arc in merges:
            heads = self._heads.setdefault(arc.dependent, [])
            if (
                arc.head
                and arc.head not in heads
                and (arc.label in OF_VERBS) == clauses.is_verb(arc.head)
            ):
                heads.append(arc.head)

    def hosts(self, mention: Unit) -> list[Unit]:
        """The units that `mention` can merge into."""
        return self._heads.get(mention, [])

    def ways_to_share(self, first: Unit, second: Unit) -> Iterator[Needs]:
        """Merges that make two mentions one: directly, or both into a third."""
        for host in self.hosts(second):
            if host is first:
                yield ((first, second),)
            elif host.source < first.source and host in self.hosts(first):
                yield ((host, first), (host, second))

    def arc(
        self,
        join: Join,
        head: Unit,
        guest: Opening,
        *,
        adds: Sequence[str] = (),
        silences: Sequence[Unit] = (),
        needs: Needs = (),
        traits: Sequence[str] = (),
        faults: dict[str, bool] | None = None,
    ) -> Arc:
        """`traits` are weighed for this kind of join alone, `faults` alike for all."""
        host = self.openings[head.source]
        kind = join if guest.source > host.source else f"{join} reversed"
        described = [*traits, *self._traits(host, guest)]
        features = {f"join:{kind}": 1.0} | {f"join:{kind}|{trait}": 1.0 for trait in described}
        features["sentences skipped"] = abs(guest.source - host.source) - 1
        features |= {fault: 1.0 for fault, found in (faults or {}).items() if found}
        if frozenset((host.source, guest.source)) in self._at_odds and join is not Join.SEMICOLON:
            features["runs a disagreement together"] = 1.5 if join is Join.CLAUSE else 8.0
        if join in COORDINATING - {Join.SHARED_SPEAKER, Join.QUOTATION} and self._is_retold(
            host, guest
        ):
            features["joins a retelling"] = 1.0
        if (
            guest.source > host.source
            and join not in {Join.APPOSITION, Join.REDUCED_RELATIVE}
            and self._buries_news(host, guest)
        ):
            features["news after a description"] = 1.0
        if join not in KEEP_THEIR_SUBJECT and not guest.can_lose_its_subject:
            features[GARBLES] = 1.0
        quoted = guest.source in self.run_on.starts
        keeps_its_link = quoted or (join is Join.SEMICOLON and guest.opens_with_an_adverb)
        silenced = (*(() if keeps_its_link else guest.connective), *silences)
        return Arc(ArcKind.JOIN, head, guest.top, join, silenced, tuple(adds), needs, (), features)

    def says_the_verb_again(self, host: Opening, guest: Opening) -> bool:
        """ "Was being repaired when it fell and being repaired"."""
        likeness = self.things.likeness
        return share_a_particle(self.forest, host.verb, guest.verb) or (
            guest.verb.head.lemma not in {"be", "have"}
            and (
                likeness.retells(host.source, guest.source)
                or is_repeated(likeness, guest.top, host.source)
            )
            and any(
                twin.source == host.source and twin.head.lemma == guest.verb.head.lemma
                for twin in likeness.twins.get(guest.verb, ())
            )
        )

    def _is_retold(self, host: Opening, guest: Opening) -> bool:
        likeness = self.things.likeness
        claim = main_claim(self.forest, guest.top)
        return (
            likeness.retells_at_length(host.source, guest.source)
            and likeness.resemblance(claim, host.source) > ALIKE
        )

    def _buries_news(self, host: Opening, guest: Opening) -> bool:
        """ "Lee is the mayor. She resigned on Monday." is about the resignation."""
        forest = self.forest
        title = forest.child(host.top, "attr")
        if not title or guest.verb.head.lemma == "be":
            return False
        holder = (
            forest.phrase(title)[0].head.norm == "the"
            and clauses.tense(forest, host.top) == "present"
        )
        return (
            holder
            or bool(guest.said)
            or any(w.norm.endswith("day") or w.norm in _NEWSY for w in guest.top.sentence.words)
        )

    def _traits(self, host: Opening, guest: Opening) -> Iterator[str]:
        forest = self.forest
        for name, opening in (("host", host), ("guest", guest)):
            lemma, size = opening.verb.head.lemma, len(forest.phrase(opening.top))
            active = lemma if lemma in {"be", "have"} else "active"
            yield f"{name} is {'passive' if clauses.is_passive(forest, opening.verb) else active}"
            yield f"{name} is {'short' if size < 8 else 'middling' if size < 18 else 'long'}"
            if forest.child(opening.verb, "conj"):
                yield f"{name} has two verbs"
            if opening.fronted:
                yield f"{name} opens with a phrase"
        if clauses.tense(forest, host.verb) != clauses.tense(forest, guest.verb):
            yield "tenses differ"
        if guest.looks_back:
            yield "guest looks back"
        if guest.conjunction != "and":
            yield f"guest opens with {guest.conjunction}"
        if guest.subject:
            yield f"subject is {_PRONOUNS.get(guest.subject.head.norm, 'other')}"
