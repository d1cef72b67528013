"""The pair of words that a cut brings together. This looks at the text more than at the parse,
and so catches the cuts that only a wrong parse makes look safe."""

from copyfuse.editing.graph.bonds.complements import GOVERNING_NOUNS
from copyfuse.editing.graph.clauses import has_subject, is_finite, is_noun, is_verb
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import mark_after, mark_before, phrase_opened_by
from copyfuse.editing.graph.vocabulary import SAYING
from copyfuse.editing.scoring.cutting import cut_features
from copyfuse.weights import Features

_NEED_A_SEQUEL = {"det", "cc", "prep", "aux", "auxpass", "mark", "case", "poss", "agent"}
_LOOSE_NOUNS = {"dep", "npadvmod", "dobj", "attr", "oprd"}
_SPEAKER_REACH = 3
_PARTITIVE_RELATIVES = (["of", "whom"], ["of", "which"])
_TENSED = {"VBD", "VBZ", "VBP"}


class Jump:
    """A step of the path from `left` to `right`, over the units `first` to `last`."""

    def __init__(self, forest: Forest, first: Unit, last: Unit) -> None:
        sentence = forest.whole_sentence(first.source)
        self._forest, self._cut = forest, forest.units[first.index : last.index + 1]
        self.left = forest.units[first.index - 1] if first is not sentence[0] else None
        self.right = forest.units[last.index + 1] if last is not sentence[-1] else None
        self._opens = self.left is None or bool(mark_before(first))
        self._closes = self.right is None or bool(mark_after(last))

    @property
    def is_broken(self) -> bool:
        left, right = self.left, self.right
        if self._takes_a_speaker() or (left and self._leaves_a_loose_end(left)):
            return True
        if left is None or right is None:
            return False
        return (
            self._makes_a_false_pair(left, right)
            or self._runs_two_figures_together(left, right)
            or self._splits_a_pair(right)
            or self._leaves_a_second_half(left, right)
            or self._takes_a_governor(right)
            or self._takes_what_follows_leans_on(right)
        )

    def _leaves_a_loose_end(self, left: Unit) -> bool:
        first = self._cut[0]
        if self._takes_a_predicate(left) or (is_verb(left) and first.kind is UnitKind.QUOTATION):
            return True
        if self._opens:  # a score of "2 – 1"
            ranged = left.text[-1].isdigit() and first.text[0].isdigit()
            return ranged and mark_before(first) in {"–", "-"}
        governed = left.head.lemma in GOVERNING_NOUNS.get(first.head.norm, ())
        # "A, B and C" may have been read as A, which is B, and C.
        ends_a_list = first.label == "cc" and self._ends_an_apposition(left)
        return ends_a_list or (self._closes and (governed or left.label in _NEED_A_SEQUEL))

    def _takes_a_predicate(self, left: Unit) -> bool:
        """The cut opens with the verb of the noun before it, as in "with Peru (winning)"."""
        first, tag = self._cut[0], self._cut[0].head.tag
        if not is_noun(left) or first.label in {"conj", "amod", "compound"}:
            return False
        if tag == "VBG":
            holders = self._forest.ancestors(left)
            preposition = next((u for u in holders if u.label != "conj" and not is_noun(u)), left)
            return preposition.head.norm == "with" and not self._opens
        active = tag in {"VBD", "VBN"} and bool(self._forest.child(first, "dobj"))
        return active or tag in {"MD", "VBZ", "VBP"} or (tag == "VB" and not self._opens)

    def _makes_a_false_pair(self, left: Unit, right: Unit) -> bool:
        """As in "the went", "published revealed" and "in Ayr (and a new) show"."""
        if right.head.tag in _TENSED and not self._quotes_a_speaker(right):
            ends_a_relative = any(u.label == "relcl" for u in (left, *self._forest.ancestors(left)))
            past = left.head.tag in {"VBD", "VBN"} and not ends_a_relative
            return past or left.label in {"det", "case"}
        beheaded = right.head.tag in {"NN", "NNS"} and any(u.label == "cc" for u in self._cut)
        return beheaded and is_noun(left) and not self._closes

    def _runs_two_figures_together(self, left: Unit, right: Unit) -> bool:
        """ "In 2019 (some) 300" and "won 3 (at home) – 2 of them" would read as one figure."""
        marks = {mark_before(self._cut[0]), mark_after(self._cut[-1])}
        return left.text[-1].isdigit() and right.text[0].isdigit() and marks != {","}

    def _takes_what_follows_leans_on(self, right: Unit) -> bool:
        """ "Than" needs its "rather", and "and this" or "but did" may follow on from the cut."""
        if right.head.norm == "than":
            return any(u.head.norm == "rather" or u.head.tag in {"JJR", "RBR"} for u in self._cut)
        relative = self._cut[0].head.tag in {"WDT", "WP"} and len(self._cut) > 1
        if relative and not any(map(is_verb, self._cut)):
            return True  # the verb of this "which" is still to come
        ahead = self._forest.units[right.index : right.index + 3]
        if is_noun(self._cut[-1]) and [u.head.norm for u in ahead[1:]] in _PARTITIVE_RELATIVES:
            return True  # ", most of whom"
        if self._opens and self._cut[0].head.norm == "however" and right.head.tag == "PRP":
            return True  # all that stands between two clauses
        following = ahead[1:2]
        if relative and right.head.norm == "but" and any(u.head.tag == "NNS" for u in following):
            return True  # "which she calls A but critics call B"
        if right.label != "cc" or not any(is_finite(self._forest, u) for u in self._cut):
            return False
        return any(
            u.head.norm in {"this", "that", "so"} or u.head.tag in _TENSED for u in following
        )

    def _takes_a_speaker(self) -> bool:
        """A quotation must not be left to whoever is named next to it."""
        sides = ((self.left, self._cut[:_SPEAKER_REACH]), (self.right, self._cut[-_SPEAKER_REACH:]))
        return any(
            kept and kept.kind is UnitKind.QUOTATION and is_verb(unit) and unit.head.lemma in SAYING
            for kept, near in sides
            for unit in near
        )

    def _ends_an_apposition(self, left: Unit) -> bool:
        line = (left, *self._forest.ancestors(left))
        return any(
            u.label == "appos" and mark_before(self._forest.phrase(u)[0]) == "," for u in line
        )

    def _quotes_a_speaker(self, right: Unit) -> bool:
        return self._closes and right.head.lemma in SAYING

    def _splits_a_pair(self, right: Unit) -> bool:
        """As in "gold to Peru (and silver) to Chile" and "toys (made here) and sold abroad"."""
        first = self._cut[0]
        if first.label == "cc":
            return not self._closes and right.label != "cc"
        if right.label != "cc" or right.index + 1 == len(self._forest.units):
            return False
        second = self._forest.units[right.index + 1].head
        participles = second.tag == first.head.tag and second.tag in {"VBN", "VBG"}
        return participles or (second.pos == "ADP" and second.norm == first.head.norm)

    def _leaves_a_second_half(self, left: Unit, right: Unit) -> bool:
        """An "and" or an "although" has gone, but what it brought in has not."""
        words = [unit for unit in self._cut if unit.label != "advmod"]
        if words and words[-1].label == "cc":
            return True
        following = phrase_opened_by(self._forest, right)
        clause = is_finite(self._forest, following) and has_subject(self._forest, following)
        opened = right.label in {"mark", "advmod"} or right.head.tag.startswith("W")
        linked = len(self._cut) > 1 and self._cut[0].label in {"cc", "mark"}
        return linked and clause and not opened and following.index > left.index and self._closes

    def _takes_a_governor(self, right: Unit) -> bool:
        """The cut ends in a verb or preposition, and what looks like its object is left behind."""
        last = self._cut[-1]
        governs = last.head.pos == "ADP" or (last.head.pos == "VERB" and last.label == "conj")
        thing = right.head.pos in {"DET", "NOUN", "PROPN", "PRON", "NUM"}
        return governs and thing and not self._closes and last.head.norm not in {"of", "about"}

    def features(self) -> Features:
        left, right = self.left, self.right
        before = left.words[-1].pos if left else "START"
        after = right.words[0].pos if right else "END"
        features = {
            "gap": 1.0,
            "gap:at the start": left is None,
            "gap:at the end": right is None,
            "gap:between pauses": self._opens and self._closes,
            "gap:broken": self.is_broken,
            f"gap:{before}>{after}": 1.0,
        }
        if left and right:
            features |= self._joint_features(left, right)
        return cut_features(features)

    def _joint_features(self, left: Unit, right: Unit) -> dict[str, float]:
        following, last = phrase_opened_by(self._forest, right), self._cut[-1]
        describes = following.label in {"relcl", "acl", "appos"} or right.head.norm == "of"
        glossed = mark_after(last) not in {"", ",", ";"} and not self._opens
        loose = following.label in _LOOSE_NOUNS and is_noun(following)
        glossed |= loose and self._closes and not self._opens
        moved = self._forest.parents.get(following) is not left and is_noun(left)
        return {
            "gap:word doubled": left.words[-1].norm == right.words[0].norm and not self._opens,
            "gap:misleading neighbour": describes and moved and not self._opens,
            # The parser may have hung it higher than the noun that it really belongs to.
            "gap:orphan": is_noun(last) and (glossed or (describes and not self._closes)),
        }
