"""The guards that state a fact of English grammar or punctuation."""

from collections.abc import Iterator
from itertools import pairwise

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.labels import COORDINATING, Join
from copyfuse.editing.graph.model import Objection, Unit, UnitKind
from copyfuse.editing.graph.run_on import RunOn
from copyfuse.editing.proposals.evidence import Evidence
from copyfuse.text.sentence import AUXILIARIES

_NEED_NO_ARTICLE = {"compound", "nmod", "appos", "conj"}


def a_noun_keeps_its_article(found: Evidence) -> Iterator[Objection]:
    forest, alignment = found.forest, found.alignment
    for article in found.claims.silent if alignment else ():
        assert alignment
        word = alignment.word_of.get(forest.parents.get(article, article))
        needs_one = word and word.pos == "NOUN" and word.label not in _NEED_NO_ARTICLE
        has_one = word and alignment.parse.child(word, "det", "poss", "appos")
        if word and article.label == "det" and needs_one and not has_one:
            yield Objection(f"“{word.text}” would lose its “{article.text}”")


def a_noun_has_one_count(found: Evidence) -> Iterator[Objection]:
    def is_a_count(unit: Unit) -> bool:
        return unit.kind is UnitKind.FIGURE and unit.label == "nummod"

    for one, other in pairwise(found.tree.units):
        are_run_together = one.source != other.source and not found.tree.joints[other]
        if are_run_together and is_a_count(one) and is_a_count(other):
            yield Objection(f"“{one.text}” would run into “{other.text}”")


def a_helper_verb_keeps_its_verb(found: Evidence) -> Iterator[Objection]:
    """ "They might" is not "they might never refill", whatever the other sentence says."""
    forest, tree = found.forest, found.tree
    for unit in tree.units:
        verb, host = forest.parents.get(unit), tree.parents.get(unit)
        if verb and verb not in tree.places and unit.label in {*AUXILIARIES, "neg"}:
            is_moved = host and clauses.is_verb(host) and host.source != unit.source
            if not (host and is_moved and tree.places[host] > tree.places[unit]):
                yield Objection(f"“{unit.text}” would be left without “{verb.text}”")


def no_small_word_is_left_waiting(found: Evidence) -> Iterator[Objection]:
    """For the word that came next in its own sentence."""
    last, units = found.tree.units[-1], found.forest.units
    following = [unit for unit in units[last.index + 1 :][:1] if unit.source == last.source]
    if following and (last.label in {"det", "cc", "mark"} or following[0].label == "pobj"):
        yield Objection(f"“{last.text}” would be left without “{following[0].text}”")


def an_aside_is_closed(found: Evidence) -> Iterator[Objection]:
    """A comma that opens one in the middle of a sentence needs its fellow."""
    tree = found.tree
    for join in found.joins:
        after = tree.units[tree.places[tree.phrase(join.dependent)[-1]] + 1 :][:1]
        is_aside = join.adds[:1] == (",",) and join.head and clauses.is_noun(join.head)
        if (
            is_aside
            and after
            and not tree.joints[after[0]]
            and after[0].source != join.dependent.source
        ):
            yield Objection("an aside would be left without its closing comma")


def an_aside_holds_one_clause(found: Evidence) -> Iterator[Objection]:
    """Not "Lee, whose father farmed, and his mother taught, left"."""
    forest, spoken = found.forest, found.tree.places
    for join in found.joins:
        others = [verb for verb in clauses.conjuncts(forest, join.dependent) if verb in spoken]
        words = [unit for verb in others for unit in forest.phrase(verb) if unit in spoken]
        is_set_apart = any(";" in found.tree.joints[unit] for unit in words)
        has_own = not is_set_apart and any(clauses.subject(forest, v) in spoken for v in others)
        if has_own and join.label not in COORDINATING and join.dependent not in forest.parents:
            yield Objection("a second clause would be caught inside an aside")


def no_clause_hangs_on_a_pronoun(found: Evidence) -> Iterator[Objection]:
    for join in found.joins:
        if join.head and clauses.is_pronoun(join.head) and join.label not in COORDINATING:
            yield Objection(f"“{join.head.text}” cannot take a description")


def two_clauses_need_more_than_a_comma(found: Evidence) -> Iterator[Objection]:
    forest, tree = found.forest, found.tree
    for join in found.joins:
        assert join.head
        are_clauses = all(clauses.is_finite(forest, verb) for verb in (join.head, join.dependent))
        is_main = join.dependent not in forest.parents and join.head is tree.root
        # The parser may hang either clause from the other, and the joint is before the later.
        phrase, joint = tree.phrase(join.dependent), join.adds
        openers = phrase[:1]
        if phrase[0] is tree.units[0] and not _reports(found, join.head):
            openers += [unit for unit in tree.units if unit not in phrase][:1]
            joint = tree.joints[openers[-1]]
        opens = any(unit.label in {"cc", "mark"} for unit in openers)
        if join.label == Join.CLAUSE and joint == (",",) and are_clauses and is_main and not opens:
            yield Objection("two sentences would be run together with a comma")


def _reports(found: Evidence, verb: Unit) -> bool:
    """Whether it is the "said" of a "police said" that has given up its own claim."""
    claim = clauses.claim_of(found.forest, verb)
    return claim is not None and claim not in found.tree.places


def a_question_stays_a_question(found: Evidence) -> Iterator[Objection]:
    units = found.tree.units
    asked = sum(clauses.is_question(found.forest.tops[n]) for n in found.claims.sources)
    if asked > 1 or (asked and not all(map(clauses.is_question, (units[0], units[-1])))):
        yield Objection("a question would run into a statement")


def an_open_quotation_keeps_its_place(found: Evidence) -> Iterator[Objection]:
    """Its marks belong to the story round it, so nothing may cross one."""
    forest, units = found.forest, found.tree.units
    run_on = RunOn.among(forest.sentences)
    for source in found.claims.sources:
        own = forest.whole_sentence(source)
        moved_start = source in run_on.starts and units[0] is not own[0]
        if moved_start or (source in run_on.ends and units[-1] is not own[-1]):
            yield Objection("words would move into or out of a quotation")


def brackets_stay_in_pairs(found: Evidence) -> Iterator[Objection]:
    def unmatched(text: str) -> int:
        return text.count("(") - text.count(")")

    sources = sum(unmatched(found.forest.sentences[n].text) for n in found.claims.sources)
    if found.alignment and unmatched(found.alignment.parse.text) != sources:
        yield Objection("a bracket would be left open")


SYNTAX = [
    a_noun_keeps_its_article,
    a_noun_has_one_count,
    a_helper_verb_keeps_its_verb,
    no_small_word_is_left_waiting,
    an_aside_is_closed,
    an_aside_holds_one_clause,
    no_clause_hangs_on_a_pronoun,
    two_clauses_need_more_than_a_comma,
    a_question_stays_a_question,
    an_open_quotation_keeps_its_place,
    brackets_stay_in_pairs,
]
