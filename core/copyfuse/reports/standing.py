"""How well a sentence stands without the sentences that came before it in its own report."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import lru_cache

from copyfuse.language import lexicon
from copyfuse.language.coreference import Coreference, Link
from copyfuse.language.likeness import mean_the_same
from copyfuse.language.mentions import Mention
from copyfuse.language.speakers import SAYING
from copyfuse.reports.excerpts import Excerpt, Excerpts
from copyfuse.reports.people import Cast, Naming
from copyfuse.story.reading import CLINGS, SURELY_CLINGS, StoryReading
from copyfuse.text.quotations import quotations, quoted_words
from copyfuse.text.sentence import FINITE, SUBJECTS, Sentence, Word
from copyfuse.text.word_lists import word_set

# These only tie a sentence to the one before, and can go.
_LOOSE_OPENERS = word_set(
    "but and however meanwhile also still yet moreover furthermore additionally"
)
_ECHOES = word_set("also too again anyway instead however further")
_PERSONAL = word_set("i me my we us our you your")
_MISPRINT = re.compile(r"- -|\b(\w+) \1\b|\w\"\w|\s[,.;](?:\s|$)|[\[\]*#\ufffd]|\.\.\.|…")
_SURE = 0.8  # of whom a pronoun means, before a name takes its place
_LIKELY = 0.5
_FEWEST_WORDS = 3
_COMFORTABLE = 32  # words


@dataclass(frozen=True, slots=True)
class Standing:
    is_printable: bool  # a whole sentence, in a reporter's voice
    leans: bool  # it can only come straight after the sentence that it followed
    antecedents: Excerpts  # these, or their themes, have to be told somewhere before it
    announces: bool  # the sentence that followed it has to follow it still
    opener: tuple[Word, ...]  # a "But" to leave off anywhere else
    pronouns: tuple[tuple[Word, Naming], ...]  # those that need a name anywhere else
    needs: frozenset[str]  # "the plan", "Lee": what its report had explained, and the story must
    assumes: frozenset[str]  # "the roof": what it expects the reader to infer
    is_quotation: bool  # for the most part
    cost: float  # of its lesser faults

    @property
    def clings(self) -> bool:
        """Whether it should stay behind the sentence that it followed, if that is told too."""
        return self.leans or self.is_quotation or bool(self.assumes or self.antecedents)


def standing(excerpt: Excerpt, report: Excerpts, cast: Cast, reading: StoryReading) -> Standing:
    sentence, ties = excerpt.sentence, reading.leans_on(excerpt.number)
    found = _coreference(report).mentions_in(excerpt.number)
    quoted = quoted_words(sentence)
    own = [word for word in sentence.words if word.index not in quoted]
    pronouns, leans, is_lost = [], False, False
    for mention in _loose_pronouns(found, report):
        naming = None if mention.quoted else _meant(mention, report, cast)
        if naming:
            pronouns.append((mention.head, naming))
        back = {link.earlier.source for link in _likely_links(mention, report)}
        leans = leans or naming is None
        is_lost = is_lost or (naming is None and bool(back) and excerpt.number - 1 not in back)
    namings = [n for n in cast.namings(excerpt) if not n.is_full and not n.is_quoted]
    unplaced = {naming.family for naming in namings if cast.person(naming) is None}
    earlier = _earlier_words(report)[excerpt.number]
    definite = [m for m in found if _is_taken_as_known(sentence, m)]
    known = {mention.head.lemma for mention in definite}
    # Anywhere else, "the rookie" would seem to be whoever was named last.
    roles = {m.head.lemma for m in definite if m.person and not m.plural and not m.quoted}
    earlier |= roles if excerpt.number else set()
    # A reader takes "the port" or "the building" for the scene of the news.
    earlier -= {
        m.head.lemma for m in definite if m.kind == "place" and m.head.label in {"pobj", "dobj"}
    }
    named = {word.index for naming in cast.namings(excerpt) for word in naming.name}
    known |= {
        m.head.norm
        for m in found
        if m.head.index not in named
        and m.head.norm in earlier
        and _is_short_name(sentence, m, report)
    }
    assumes = frozenset(known - earlier if excerpt.number else ())
    # A tie says nothing of its cause. If repair has the only thing in sight, it is taken for that.
    people = {cast.person(naming) for naming in (*namings, *(n for _, n in pronouns))} - {None}
    mended = {n for n in ties if people & set(map(cast.person, cast.namings(report[n])))}
    mended |= {excerpt.number - 1} if _opener(sentence) or pronouns else set()
    firm = {n for n in ties - (set() if assumes else mended) if n < excerpt.number}
    # A name that repair cannot explain needs the sentence that brought it in.
    firm |= {
        full.excerpt.number
        for naming in (*namings, *(n for _, n in pronouns))
        if cast.person(naming) and (full := cast.introduction(naming)) and not full.can_be_copied
        if full.excerpt in report[: excerpt.number]
    }
    firm |= {
        other.number
        for other in report[: excerpt.number * bool(unplaced)]
        if any(naming.is_full and naming.family in unplaced for naming in cast.namings(other))
    }
    mendable = [*_opener(sentence), *(word for word, _ in pronouns)]
    # Any lead tells what its report opened with, so little needs that very sentence.
    clinging = reading.clinging(excerpt.number, SURELY_CLINGS if excerpt.number == 1 else CLINGS)
    leans = leans or any(
        not any(word.start < end and start < word.end for word in mendable)
        for start, end in clinging
    )
    is_speech = all(word.is_mark for word in own)  # only the sentence before names its speaker
    size = len(sentence.text.split())
    cost = (
        0.3 * len(pronouns)
        + 0.3 * bool(unplaced)
        + 0.4 * any(word.norm in _ECHOES for word in own)
        + 0.03 * max(0, size - _COMFORTABLE)
        + 0.1 * max(0, 9 - size)
        + 0.8 * bool(_MISPRINT.search(sentence.text))
        + 0.3 * any(word.norm in {"(", ":", ";"} for word in own)
        + 0.4 * any(len(w.text) > 3 and w.text.isupper() and w.pos != "PROPN" for w in own)
    )
    return Standing(
        _is_printable(sentence, own, is_speech and excerpt.number > 0) and not is_lost,
        (leans or is_speech) and excerpt.number > 0,
        tuple(report[number] for number in sorted(firm)),
        excerpt.number + 1 in ties,
        _opener(sentence),
        tuple(pronouns),
        frozenset(known & earlier | unplaced),
        assumes,
        len(quoted) > len(own),
        cost,
    )


@lru_cache(maxsize=256)
def _earlier_words(report: Excerpts) -> list[frozenset[str]]:
    earlier: list[frozenset[str]] = [frozenset()]
    for excerpt in report:
        earlier.append(earlier[-1] | lemmas_and_names(excerpt.sentence))
    return earlier


@lru_cache(maxsize=8192)
def lemmas_and_names(sentence: Sentence) -> frozenset[str]:
    return frozenset(w.norm if w.pos == "PROPN" else w.lemma for w in sentence.words)


@lru_cache(maxsize=8192)
def newcomers(sentence: Sentence) -> frozenset[str]:
    """The things that it brings in as new: "a film"."""
    return frozenset(sentence.parent(w).lemma for w in sentence.words if w.norm in {"a", "an"})


def are_known(words: frozenset[str], said: Set[str]) -> bool:
    """Whether a story that has used `said` has told the reader of all these things."""
    return all(any(mean_the_same(word, other) for other in said) for word in words - said)


def _is_short_name(sentence: Sentence, mention: Mention, report: Excerpts) -> bool:
    """A name of one word that its report gave at greater length before."""
    head = mention.head
    if mention.form != "name" or not mention.name or len(mention.name.words) > 1:
        return False
    if head.entity in {"GPE", "DATE"} or head.text.isupper() or sentence.child(head, "appos"):
        return False
    first = next(
        ((e.sentence, w) for e in report for w in e.sentence.words if w.norm == head.norm), None
    )
    return first is not None and (
        first[1].label == "compound" or len(first[0].phrase(first[1])) > 2
    )


@lru_cache(maxsize=256)
def _coreference(report: Excerpts) -> Coreference:
    return Coreference([excerpt.sentence for excerpt in report])


def _likely_links(pronoun: Mention, report: Excerpts) -> list[Link]:
    links = _coreference(report).links_from(pronoun)
    return [link for link in links if link.probability >= _LIKELY]


def _loose_pronouns(found: list[Mention], report: Excerpts) -> Iterator[Mention]:
    """The pronouns that nothing earlier in their own sentence explains."""
    for mention in found:
        if not mention.is_pronoun:
            continue
        back = _likely_links(mention, report)
        is_tied = any(
            link.earlier.source == mention.source
            and not (mention.gender and link.earlier.plural)
            and not (link.earlier.is_pronoun and link.earlier.quoted != mention.quoted)
            for link in back
        )
        # "In his speech, Lee said": a pronoun may also look forward to the subject.
        subject = next((m for m in found if m.head.label in SUBJECTS and not m.quoted), mention)
        looks_ahead = (
            mention.form == "possessive"
            and not mention.quoted
            and subject.form == "name"
            and subject.head.index > mention.head.index > 0
            and bool(subject.person) == bool(mention.person)
        )
        if not is_tied and not looks_ahead:
            yield mention


def _meant(pronoun: Mention, report: Excerpts, cast: Cast) -> Naming | None:
    if not pronoun.gender or pronoun.head.norm.endswith(("self", "hers")):
        return None
    back = _likely_links(pronoun, report)
    before = _coreference(report).mentions_in(pronoun.source - 1)
    people = [m for m in before if m.person is not False and not m.plural and m.describes is None]
    # With nobody else in the sentence before, a likely link is enough.
    sure = [k for k in back if k.probability >= _SURE or people == [k.earlier]]
    namings = [
        naming
        for link in sure
        for naming in cast.namings(report[link.earlier.source])
        if link.earlier.head in naming.name
    ]
    meant = {cast.person(naming) for naming in namings}
    return namings[0] if len(meant) == 1 and None not in meant else None


def _opener(sentence: Sentence) -> tuple[Word, ...]:
    if sentence.norm_at(0) not in _LOOSE_OPENERS:
        return ()
    if sentence.norm_at(1) == ",":
        return sentence.words[:2]
    return sentence.words[:1] if sentence.words[0].pos == "CCONJ" else ()


def _is_taken_as_known(sentence: Sentence, mention: Mention) -> bool:
    head = mention.head
    article = sentence.child(head, "det")
    if mention.form != "definite" or mention.name or not article or article.norm != "the":
        return False
    is_explained = sentence.child(head, "relcl", "acl", "appos") is not None
    is_explained = is_explained or any(w.norm == "of" for w in sentence.children(head, "prep"))
    is_explained = is_explained or any(
        w.pos == "PROPN" or w.tag == "JJS" for w in sentence.phrase(head)
    )
    return (
        not is_explained and mention.describes is None and lexicon.noun_class(head.lemma) != "time"
    )


def _is_printable(sentence: Sentence, own: list[Word], goes_on_speaking: bool) -> bool:
    text = sentence.text
    is_closed = all(q.opened and q.closed for q in quotations(sentence))
    is_closed = is_closed and text.count("(") == text.count(")")
    is_finished = re.search(r"[.][\"”’')]*$|[!?][\"”]$", text)
    is_begun = not next((c for c in text if c.isalnum()), "a").islower() or text[1:2].isupper()
    has_verb = any(
        word.tag in FINITE or (word.lemma in SAYING and word.pos == "VERB") for word in own
    )
    # A headline or a misparse may have its only finite verb taken for a participle.
    has_verb = has_verb or (
        sentence.root.tag == "VBN" and sentence.child(sentence.root, "nsubj") in own
    )
    is_personal = any(
        word.norm in _PERSONAL and word.pos == "PRON" and word.text != "US" for word in own
    )
    is_order = sentence.root.tag == "VB" and not sentence.child(
        sentence.root, *SUBJECTS, "expl", "csubj"
    )
    has_verb = has_verb or goes_on_speaking
    is_order = is_order and not goes_on_speaking
    is_begun = is_begun and len(text.split()) >= _FEWEST_WORDS
    return bool(is_closed and is_finished and is_begun and has_verb) and not (
        is_personal or is_order
    )
