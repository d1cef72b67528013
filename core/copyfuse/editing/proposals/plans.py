"""Every plan for some sentences: from grammar and from the drafter, read in the same way."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import combinations

from copyfuse.editing.graph.choices import ArcKind, Reattachment
from copyfuse.editing.graph.labels import COORDINATING, STOPS
from copyfuse.editing.graph.likeness import Likeness
from copyfuse.editing.graph.model import Arc, Forest, Ordering, Plan, Unit
from copyfuse.editing.graph.run_on import RunOn
from copyfuse.editing.graph.units import build_forest
from copyfuse.editing.proposals.alignment import Alignment
from copyfuse.editing.proposals.arcs import Tree
from copyfuse.editing.proposals.claims import Claims, plainly_loses_a_fact
from copyfuse.editing.proposals.constructions import by_grammar, safe_join
from copyfuse.editing.proposals.disagreements import disagreements
from copyfuse.editing.proposals.evidence import Evidence
from copyfuse.editing.proposals.features import plan_features
from copyfuse.editing.proposals.guards import GUARDS
from copyfuse.editing.proposals.identities import LIKELY, Identities
from copyfuse.editing.proposals.tiling import tile
from copyfuse.editing.wording.weaving import write_ordering
from copyfuse.engine import Engine
from copyfuse.models.critic import Critic
from copyfuse.models.drafter import Drafted, Drafter
from copyfuse.models.notation import Request, Task, merging_request, request
from copyfuse.models.parser import Parser
from copyfuse.models.vectors import WordVectors
from copyfuse.text.runs import without_repeats
from copyfuse.text.sentence import Sentence
from copyfuse.text.style_sheet import JointStyle
from copyfuse.text.wording import FUNCTION_WORDS, Wording
from copyfuse.weights import Features

_MOST_DRAFTED = 4  # sentences; the drafter was taught on no more
_FURTHEST_HOST = 2  # sentences back
_MOST_FOR_A_PAIR = {2: 16, 3: 8, 4: 5}  # by the number of sentences; each costs a parse
_MOST_IN_A_LONG_SELECTION = 3
_SELECTIONS_REMEMBERED = 24
_MOST_DRAFTS, _UNLIKELY_DRAFT = 8, -12.0

Pinned = frozenset[frozenset[Unit]]  # the pairs of units that the editor has said are one


class Planner:
    """Remembers what it has read, so that a click never waits for the drafter."""

    def __init__(
        self,
        forest: Forest,
        parser: Parser,
        vectors: WordVectors,
        drafter: Drafter | None,
        critic: Critic,
    ) -> None:
        self.forest, self._parser = forest, parser
        self._read: dict[Ordering, Plan | None] = {}
        self._asked: dict[tuple[Ordering, frozenset[Unit]], Plan | None] = {}
        self._by_grammar: dict[Pinned, list[Plan]] = {}
        self._planned: dict[Pinned, list[Plan]] = {}
        self._drafter = drafter if len(forest.sentences) <= _MOST_DRAFTED else None
        self._drafting: Future[Sequence[Drafted]] | None = None
        self._votes: dict[Ordering, Features] | None = None
        self.identities = Identities(Likeness(forest, vectors.of), critic)
        self.disagreements = tuple(disagreements(self.identities))

    @property
    def has_drafts(self) -> bool:
        return self._votes is not None

    def by_grammar(self, pinned: Pinned = frozenset()) -> list[Plan]:
        """The drafter starts on the other core, and is not waited for."""
        self._start_drafting()
        if pinned not in self._by_grammar:
            self._by_grammar[pinned] = [*self._safe, *self._constructions(pinned)]
        return self._by_grammar[pinned]

    def plans(self, pinned: Pinned = frozenset()) -> list[Plan]:
        own = self.by_grammar(pinned)
        if self._votes is None:
            self._votes = self._counted(self._start_drafting().result())
        if pinned not in self._planned:
            self._planned[pinned] = self._with_drafts(own, self._votes)
        return self._planned[pinned]

    def read(self, ordering: Ordering, cut: frozenset[Unit]) -> Plan | None:
        """One that the editor has put together, in which no guard misses what they have `cut`."""
        if (ordering, cut) not in self._asked:
            wording, alignment = write_ordering(self.forest, ordering), None
            if not self._is_plain_splice(ordering):
                alignment = Alignment(ordering, wording, self._parser.parse_all([wording.text])[0])
            self._asked[ordering, cut] = self._plan(ordering, wording, alignment, cut)
        return self._asked[ordering, cut]

    @cached_property
    def _safe(self) -> list[Plan]:
        """One for each two neighbours. No guard is asked, as it changes nothing."""
        run_on = RunOn.among(self.forest.sentences)
        orderings = (
            safe_join(self.forest, later - 1, later, runs_on=later - 1 in run_on.ends)
            for later in range(1, len(self.forest.sentences))
        )
        plans = (self._plan(o, write_ordering(self.forest, o), None) for o in orderings)
        return [
            replace(plan, features={**plan.features, "plan:safe": 1.0}, objections=(), is_safe=True)
            for plan in filter(None, plans)
        ]

    def _constructions(self, pinned: Pinned) -> list[Plan]:
        count = len(self.forest.sentences)
        most = _MOST_FOR_A_PAIR.get(count, _MOST_IN_A_LONG_SELECTION)
        orderings: list[Ordering] = []
        for host, guest in combinations(range(count), 2):
            if guest - host <= _FURTHEST_HOST:
                # Between two reports, few of grammar's joins are printable.
                overlap = count == 2 and self.identities.overlap(host, guest) >= LIKELY
                usual = [
                    ordering
                    for ordering in dict.fromkeys(
                        by_grammar(self.identities, host, guest, frozenset())
                    )
                    if not plainly_loses_a_fact(self.identities, ordering)
                ]
                few = sorted(usual, key=_is_punctuation_only)[: most // (1 + overlap)]
                orderings += filter(self._is_worth_parsing, few)
                asked = by_grammar(self.identities, host, guest, pinned) if pinned else ()
                orderings += (ordering for ordering in asked if ordering not in usual)
        return [
            replace(plan, features={**plan.features, "plan:by grammar": 1.0})
            for plan in self._plans(orderings)
        ]

    def _with_drafts(
        self, others: Sequence[Plan], votes: Mapping[Ordering, Features]
    ) -> list[Plan]:
        """`others` with the drafter's votes, and then its own plans."""
        known = {plan.ordering for plan in others}
        drafted = self._plans(o for o in votes if o not in known and self._is_worth_parsing(o))
        return [
            replace(plan, features={**plan.features, **votes.get(plan.ordering, {})})
            for plan in (*others, *drafted)
        ]

    def _start_drafting(self) -> Future[Sequence[Drafted]]:
        """Once, unless it failed."""
        if self._drafting is None or (self._drafting.done() and self._drafting.exception()):
            pool = ThreadPoolExecutor(1)
            self._drafting = pool.submit(self._drafts)
            pool.shutdown(wait=False)
        return self._drafting

    def _drafts(self) -> Sequence[Drafted]:
        texts = tuple(sentence.text for sentence in self.forest.sentences)
        if not self._drafter:
            return ()
        if len(texts) > 2 or not self.identities.may_retell(0, 1):
            return self._drafter.draft(request(Task.JOIN, texts))
        return self._drafter.draft(self._merging(0, 1), self._merging(1, 0))

    def _merging(self, frame: int, donor: int) -> Request:
        units, newness = self.forest.whole_sentence(donor), self.identities.newness
        return merging_request(
            self.forest.sentences[frame].text,
            self.forest.sentences[donor].text,
            [unit.span for unit in units if newness(unit, frame) >= LIKELY],
        )

    def _counted(self, drafts: Sequence[Drafted]) -> dict[Ordering, Features]:
        chances: dict[Ordering, float] = {}
        tiled = cache(self._tiled)  # beams that skip different words can give one sentence
        for draft in drafts:
            ordering = tiled(draft.text) if len(chances) < _MOST_DRAFTS else None
            if ordering and not plainly_loses_a_fact(self.identities, ordering):
                chances[ordering] = chances.get(ordering, 0.0) + math.exp(draft.log_probability)
        return {
            ordering: {
                "draft:voted": 1.0,
                "draft:likelihood": max(0.0, 1 - math.log(chance) / _UNLIKELY_DRAFT),
                "draft:share": chance / sum(chances.values()),
            }
            for ordering, chance in chances.items()
            if chance
        }

    def _tiled(self, draft: str) -> Ordering | None:
        """The drafter cannot see the words that it skips, and so may write them twice."""
        texts = [sentence.text for sentence in self.forest.sentences]
        return tile(self.forest, draft) or tile(
            self.forest, without_repeats(draft, texts, FUNCTION_WORDS)
        )

    def _is_worth_parsing(self, ordering: Ordering) -> bool:
        """A parse costs more than all the rest, and no pin lets a lost fact through."""
        tree = Tree(self.forest, ordering, None)
        return not Claims(self.identities, tree, None, frozenset()).is_lossy_however_parsed

    def _plans(self, orderings: Iterable[Ordering]) -> Iterator[Plan]:
        wanted = [o for o in dict.fromkeys(orderings) if all(o != p.ordering for p in self._safe)]
        new = {o: write_ordering(self.forest, o) for o in wanted if o not in self._read}
        parsed = {o: wording for o, wording in new.items() if not self._is_plain_splice(o)}
        parses = self._parser.parse_all([w.text for w in parsed.values()]) if parsed else []
        alignments = {o: Alignment(o, parsed[o], p) for o, p in zip(parsed, parses, strict=True)}
        self._read |= {o: self._plan(o, wording, alignments.get(o)) for o, wording in new.items()}
        plans = (plan for ordering in wanted if (plan := self._read[ordering]))
        return (plan for plan in plans if not self._runs_backwards(plan))

    def _runs_backwards(self, plan: Plan) -> bool:
        """In "B, and A", A seems to follow B and point at it. Only the editor may ask for that."""
        tops = tuple(unit.source for unit in plan.ordering.units if unit in self.forest.tops)
        is_a_chain = any(join.label in COORDINATING for join in plan.joins)
        if not is_a_chain or len(tops) != 2 or tops[::-1] != plan.sources:
            return False
        identities = self.identities
        return not (identities.overlap(*tops) >= LIKELY and identities.likeness.retells(*tops))

    def _is_plain_splice(self, ordering: Ordering) -> bool:
        """Whole sentences with only a stop between them claim nothing, and need no parse."""
        first, last = ordering.units[0].source, ordering.units[-1].source
        one, other = (self.forest.whole_sentence(source) for source in (first, last))
        return any(ordering.items == (*one, stop, *other) for stop in STOPS)

    def _plan(
        self,
        ordering: Ordering,
        wording: Wording,
        alignment: Alignment | None,
        cut: frozenset[Unit] = frozenset(),
    ) -> Plan | None:
        tree = Tree(self.forest, ordering, alignment)
        if not tree.is_sound:
            return None
        claims = Claims(self.identities, tree, alignment, cut)
        merges = (Arc(ArcKind.MERGE, c.spoken, c.other, c.kind) for c in claims.merges)
        arcs = (*tree.new_arcs(dict.fromkeys(cut, ()) | claims.retold), *merges)
        found = Evidence(self.identities, self.disagreements, tree, claims, arcs, alignment)
        only_inserts = _only_inserts(found)
        return Plan(
            claims.sources,
            ordering,
            wording.text,
            tuple(arc for arc in arcs if arc.head or not only_inserts),
            tree.parents,
            claims.retold,
            only_inserts,
            tuple(claims.reworded),
            plan_features(found),
            tuple(objection for guard in GUARDS for objection in guard(found)),
            reference=found.reference,
            unsaid_news=max(found.unsaid_news, default=0.0) or 1.0,
            aside_length=max(map(found.aside_length, found.joins), default=0),
        )


def planner_for(
    engine: Engine, sentences: Sequence[Sentence], corrections: tuple[Reattachment, ...]
) -> Planner:
    """The same one as last time, whatever the weights."""
    models = engine.parser, engine.vectors, engine.drafter, engine.critic
    return _planner(*models, tuple(sentences), corrections, engine.style.joints)


@lru_cache(_SELECTIONS_REMEMBERED)
def _planner(
    parser: Parser,
    vectors: WordVectors,
    drafter: Drafter | None,
    critic: Critic,
    sentences: tuple[Sentence, ...],
    corrections: tuple[Reattachment, ...],
    style: JointStyle,
) -> Planner:
    return Planner(build_forest(sentences, corrections, style), parser, vectors, drafter, critic)


def _is_punctuation_only(ordering: Ordering) -> bool:
    """Of the plans that grammar proposes, a colon and a dash are the first to be spared."""
    return ":" in ordering.items or "—" in ordering.items


def _only_inserts(found: Evidence) -> bool:
    forest, tree, sources = found.forest, found.tree, found.claims.sources
    host = forest.whole_sentence(sources[0])
    is_whole = [unit for unit in tree.units if unit.source == sources[0]] == host
    as_it_was = all(tree.parents.get(unit) is forest.parents.get(unit) for unit in host)
    inflected = any(unit in host for unit, _ in tree.ordering.inflected)
    return len(sources) == 2 and is_whole and as_it_was and bool(found.joins) and not inflected
