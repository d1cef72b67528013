"""Which earlier mentions a mention could refer to, and the evidence for each."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from copyfuse.language import lexicon
from copyfuse.language.compatibility import compatible, match
from copyfuse.language.mentions import Mention
from copyfuse.language.speakers import OF_A_SOURCE
from copyfuse.text.sentence import SUBJECTS, Sentence, Word

# How many sentences back a pronoun or a reworded description can reach.
_REACH = 3
# A repeated name or noun reaches any distance, but only to its latest few uses.
_REPEATS = 4
_MOST_CANDIDATES = 40

_OF_THINGS = {"cost", "weigh", "measure", "contain", "last", "date", "consist", "feature", "work"}
_OF_THINGS |= {"depict", "replace", "cover", "apply", "link", "connect", "seat", "show", "span"}
_OF_AGENTS = {"plan", "expect", "hope", "want", "intend", "employ", "agree", "decide", "refuse"}
_OF_AGENTS |= {"pay", "buy", "hire", "appeal", "promise", "blame", "apologise", "apologize", "owe"}
_OF_AGENTS |= {"admit", "decline", "believe", "own", "sue", "spend", "offer", "ask", "urge"}
_CONTRASTING = {"other", "another", "second", "third", "next", "previous", "rival", "former"}
_POINTING_BACK = {"company", "firm", "group", "club", "agency", "organisation", "organization"}
_POINTING_BACK |= {"person", "man", "woman", "vessel", "vehicle", "device", "building", "animal"}


@dataclass(frozen=True, slots=True)
class Choice:
    """The options for one mention. Features are names; each is either present or not."""

    later: Mention
    candidates: list[Mention]
    features: list[list[str]]
    new_features: list[str]  # of the option that it mentions something new


def choices(sentences: Sequence[Sentence], found: Sequence[Mention]) -> Iterator[Choice]:
    """One choice for each pronoun, name and description that has any candidate."""
    roles = {id(mention): role(sentences[mention.source], mention.head) for mention in found}
    recent: deque[Mention] = deque(maxlen=_MOST_CANDIDATES)
    by_word: defaultdict[str, deque[Mention]] = defaultdict(lambda: deque(maxlen=_REPEATS))
    for later in found:
        keys = _keys(later)
        if later.describes is None and later.form != "indefinite":
            pool = {id(m): m for key in keys if not later.is_pronoun for m in by_word[key]}
            if later.form != "bare":
                pool |= {id(m): m for m in recent if later.source - m.source <= _REACH}
            sentence = sentences[later.source]
            matched = [
                (earlier, how)
                for earlier in sorted(pool.values(), key=lambda m: (-m.source, -m.head.index))
                if (how := match(earlier, later)) and compatible(sentence, earlier, later)
            ]
            if matched:
                yield _choice(sentences, later, matched, roles)
        recent.append(later)
        for key in keys:
            by_word[key].append(later)


def role(sentence: Sentence, word: Word) -> str:
    """The grammatical role, with the subject of the main clause told from other subjects."""
    while word.label in {"conj", "appos"}:
        word = sentence.parent(word)
    verb = sentence.parent(word)
    if word.label in SUBJECTS:
        if verb.head == verb.index:
            reported = sentence.child(verb, "ccomp")
            return "source" if reported and reported.index < word.index else "topic"
        main = verb.label in {"ccomp", "conj"} and verb.head == sentence.root.index
        return "claim" if main else "subject"
    if word.label == "poss":
        return "owner_of_subject" if verb.label in SUBJECTS else "owner"
    if word.label == "pobj":
        if verb.label in {"agent", "dative"} or verb.norm == "to":
            return "party"
        return "in_noun" if sentence.parent(verb).pos in {"NOUN", "PROPN"} else "oblique"
    return {"dobj": "object", "dative": "object", "attr": "predicate"}.get(word.label, "other")


def _keys(mention: Mention) -> list[str]:
    name = mention.name
    return list(dict.fromkeys([*mention.nouns, *((*name.words, name.initials) if name else ())]))


def _family(mention: Mention) -> str:
    if not mention.is_pronoun:
        return mention.form
    return "he" if mention.person else "they" if mention.plural else "it"


def _choice(
    sentences: Sequence[Sentence],
    later: Mention,
    matched: list[tuple[Mention, str]],
    roles: dict[int, str],
) -> Choice:
    sentence = sentences[later.source]
    family = _family(later)
    leads = roles[id(later)] in {"topic", "source", "owner_of_subject"}
    # Readers stay with the last subject unless it cannot be meant.
    subjects = {
        earlier.head.index
        for earlier, _ in matched
        if earlier.source == later.source - 1
        and roles[id(earlier)] == "topic"
        and earlier.person is later.person
        and {earlier.plural, later.plural} != {True, False}
    }
    features = []
    for rank, (earlier, how) in enumerate(matched):
        distance = min(later.source - earlier.source, 4)
        where = "here" if distance == 0 else "before"
        position = roles[id(earlier)]
        shared = [f"distance={distance}", f"rank={min(rank, 4)}", f"{where} {position}"]
        shared.append(f"form={earlier.form}")
        if leads and distance == 1:
            shared.append(f"leads after {position}")
            if subjects and subjects.isdisjoint((earlier.head.index, earlier.describes)):
                shared.append("passes over the subject")
        if earlier.name and earlier.person is None and earlier.form == "name":
            shared.append("one unknown word" if len(earlier.name.words) == 1 else "unknown name")
        if earlier.quoted != later.quoted:
            shared.append("into quotation" if earlier.quoted else "out of quotation")
        if earlier.describes is not None:
            shared.append("description")
        if later.is_pronoun:
            shared += _pronoun_evidence(sentences, earlier, later, position)
            features.append([f"{group}: {f}" for f in shared for group in ("pronoun", family)])
        else:
            shared += _wording_evidence(sentences, earlier, later, how, leads, position)
            features.append([f"{family}: {feature}" for feature in shared])
    new = [f"{family}: new{detail}" for detail in _novelty(sentence, later, leads)]
    return Choice(later, [earlier for earlier, _ in matched], features, new)


def _pronoun_evidence(
    sentences: Sequence[Sentence], earlier: Mention, later: Mention, position: str
) -> Iterator[str]:
    sentence, before = sentences[later.source], sentences[earlier.source]
    verb, earlier_verb = sentence.parent(later.head), before.parent(earlier.head)
    yield f"kind={earlier.kind or 'unknown'}"
    if earlier.plural != later.plural:
        yield "number unknown" if earlier.plural is None else "collective"
        if later.head.label in {"dobj", "pobj"} and earlier.plural is False:
            yield "collective object"
    if later.person:
        if earlier.person is None:
            yield "perhaps a named person" if earlier.form == "name" else "perhaps a person"
        hinted = lexicon.given_name(earlier.name.words[0]).strip("?") if earlier.name else ""
        if gender := earlier.gender or hinted:
            yield "same gender" if gender == later.gender else "name of other gender"
    if earlier.person and later.person is False:
        yield "taken for a person"
    if earlier.head.label == "conj":
        yield "in a list"
    if earlier.source == later.source:
        above = {word.index for word in sentence.ancestors(later.head)}
        if earlier.head.label in SUBJECTS and earlier.head.head in above:
            yield f"commands {later.form}"
            if later.head.label == "dobj" and verb.label in {"conj", "xcomp"}:
                yield "own object"
        if later.head.index - earlier.head.index <= 3:
            yield "adjacent"
        return
    if later.form == "possessive":
        yield f"owns, kind={earlier.kind or 'unknown'}"
        if position == "owner_of_subject":
            yield "owns again"
    if later.head.label in SUBJECTS:
        acts = later.head.label == "nsubj" and verb.lemma != "be"
        agent = earlier.kind in {"group", "person"} or (earlier.form == "name" and not earlier.kind)
        yield f"{'acts' if acts else 'undergoes'}, {'agent' if agent else 'no agent'}"
        if verb.lemma in _OF_THINGS:
            yield f"said of things, agent={agent}"
        elif acts and verb.lemma in _OF_AGENTS:
            yield f"said of agents, agent={agent}"
        if verb.lemma in OF_A_SOURCE:
            yield "speaks again" if earlier_verb.lemma in OF_A_SOURCE else f"speaks, agent={agent}"
        if position == "topic" and any(
            w.norm in {"also", "then", "later"} for w in sentence.children(verb)
        ):
            yield "topic goes on"
        if earlier.form == "indefinite" and position == "object":
            yield f"just introduced, {'acts' if acts else 'undergoes'}"
    if verb.lemma == earlier_verb.lemma and later.head.label == earlier.head.label:
        yield "parallel"
    if later.head.label in {"dobj", "pobj"} and position in {"object", "oblique", "party"}:
        yield "both objects"


def _wording_evidence(
    sentences: Sequence[Sentence],
    earlier: Mention,
    later: Mention,
    how: str,
    leads: bool,
    position: str,
) -> Iterator[str]:
    yield how
    if later.form == "name":
        yield f"{how}, {'not a person' if earlier.person is False else 'person'}"
        if {earlier.person, later.person} == {True, False}:
            yield "person and thing"
        return
    sentence, before = sentences[later.source], sentences[earlier.source]
    repeated = how in {"same_noun", "lent_noun"}
    wording = "repeated" if repeated else "reworded"
    known = earlier.modifiers.union(earlier.nouns, earlier.name.words if earlier.name else ())
    added = later.modifiers - known
    if later.modifiers:
        yield f"{wording}, {'new' if added else 'same'} modifiers"
    if added and earlier.modifiers - later.modifiers and repeated:
        yield "other modifiers"
    if added & _CONTRASTING:
        yield "contrasted"
    for label in ("poss", "prep"):
        own, other = (
            _attached(s, m.head, label) for s, m in ((sentence, later), (before, earlier))
        )
        if own:
            yield f"{wording}, {'same' if own & other else 'other' if other else 'new'} {label}"
    if leads and later.source - earlier.source == 1:
        yield f"{wording}, leads after {'subject' if position in {'topic', 'claim'} else 'other'}"
    if leads and later.person and earlier.is_a_full_name:
        yield "describes a full name"
    if repeated and not added and later.source - earlier.source == 1:
        yield "repeated straight away"
    if not repeated and leads and position in {"topic", "claim", "source"}:
        yield f"{how}, subject again"
    if not repeated and later.source == earlier.source:
        yield "reworded at once"
    if repeated:
        yield f"repeated {later.kind}"


def _attached(sentence: Sentence, head: Word, label: str) -> set[str]:
    """The owner of a noun, or the objects of its prepositions."""
    found = sentence.children(head, label)
    if label == "prep":
        found = [noun for link in found for noun in sentence.children(link, "pobj")]
    return {word.lemma for word in found}


def _novelty(sentence: Sentence, later: Mention, leads: bool) -> Iterator[str]:
    yield ""
    if leads:
        yield " leading"
    if later.quoted:
        yield " in quotation"
    if later.is_pronoun:
        yield f" {later.form}"
        if sentence.parent(later.head).lemma == "be":
            yield " before be"
        elif leads and not later.quoted:
            yield " leading a report"
    elif later.form != "name":
        yield f" {later.kind or 'unknown'}"
        if later.nouns[0] in _POINTING_BACK:
            yield " general noun"
        if sentence.child(later.head, "relcl", "acl"):
            yield " with clause"
        if sentence.phrase(later.head)[0].norm in {"this", "these", "that", "those"}:
            yield " demonstrative"
