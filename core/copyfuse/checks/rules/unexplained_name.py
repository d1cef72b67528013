"""A person is named as if the reader had met them."""

from collections import defaultdict
from collections.abc import Iterator

from copyfuse.checks.finding import Replacement
from copyfuse.checks.proofreader import is_a_word
from copyfuse.checks.reading import Reading
from copyfuse.checks.rule import Fault, check
from copyfuse.language import lexicon
from copyfuse.language.mentions import Mention
from copyfuse.language.people import COURTESY_TITLES, can_be_a_person_noun
from copyfuse.language.speakers import OF_A_PERSON

_BEFORE_A_SURNAME = {title.title() for title in COURTESY_TITLES} | {"Dr", "Prof"}
# Titles that go with one name.
_STAND_ALONE = {"president", "king", "queen", "prince", "princess", "pope", "lord", "lady", "saint"}
_NAMING = {"call", "name", "dub", "nickname", "christen", "rename", "know", "identify"}
_ENOUGH_EVIDENCE = 2


@check(
    "Name not introduced",
    flags=[
        "The depot will close in May. Okafor said the decision was final.",
        "The depot will close in May. Mr Hallworth has promised to fight the plan.",
        "The depot will close in May. “It is a disgrace,” Joanna Pellow said.",
    ],
    passes=[
        "Transport chief Grace Okafor closed the depot. Okafor said the decision was final.",
        "The depot will close. “It is a disgrace,” said Joanna Pellow, a driver.",
        "The depot will close in May. Germany said it would not intervene.",
        "The play is by Shakespeare.",
        "The depot had a cat. It was called Hallworth, and Hallworth liked the buses.",
        "The driver, known as Okafor, said the depot would close.",
        "The depot will close. Her husband, Joe, said he would retire.",
    ],
    hints=["The depot will close in May. Joanna Pellow has said that she will fight the plan."],
)
def unexplained_name(story: Reading) -> Iterator[Fault]:
    uses = defaultdict(list)
    for mention in story.mentions:
        if mention.form == "name" and mention.name and not mention.name.acronym:
            uses[mention.name.words[-1]].append(mention)
    first_seen: dict[str, tuple[int, int]] = {}
    for line in story.lines:
        for word in line.words:
            if not word.text.islower():
                first_seen.setdefault(word.norm, (line.number, word.index))
    for surname, found in uses.items():
        first = found[0]
        assert first.name
        met = first_seen.get(surname, (first.source, first.name.start))
        if met < (first.source, first.name.start) or _is_explained(story, first):
            continue
        place, name = story.name_place(first), story.wording(first)
        if first.is_a_full_name:
            is_explained_next = any(mention.nouns for mention in found[:2])
            if first.person and _speaks(story, first) and not is_explained_next:
                message = f"Who is {name}? Add a title or a few words on them."
                yield Fault(place, message, surname, is_faint=not _is_a_bare_source(story, first))
        elif _evidence_of_surname(story, surname, found) >= _ENOUGH_EVIDENCE:
            full = next((m for m in found if m.is_a_full_name), None)
            fix = Replacement(*place, story.wording(full)) if full and full.person else None
            message = f"“{name}” has not been introduced. Give the full name and who they are."
            is_sure = _is_surely_a_surname(story, found)
            yield Fault(place, message, surname, fix, is_faint=not is_sure)


def _is_a_bare_source(story: Reading, mention: Mention) -> bool:
    """Quoted with nothing more said, and not so famous as to be in the dictionary."""
    line = story.lines[mention.source]
    where = line.sentence.child(line.sentence.parent(mention.head), "prep")
    return bool(line.quoted) and not where and not is_a_word(mention.head.text)


def _is_surely_a_surname(story: Reading, found: list[Mention]) -> bool:
    first = found[0]
    assert first.name
    line = story.lines[first.source]
    # The parser takes many a lone surname for a firm, but the dictionary knows the famous firms.
    is_unheard_of = first.head.entity == "ORG" and not is_a_word(first.head.text)
    is_a_person = first.head.names_a_person or is_unheard_of
    if story.is_quoted(line.start + first.head.start) or not is_a_person:
        return False
    if line.sentence.words[first.name.start].text.rstrip(".") in _BEFORE_A_SURNAME:
        return True
    if first.nouns or first.modifiers or lexicon.given_name(first.head.norm) in {"m", "f"}:
        return False
    comes_in_full = any(m.is_a_full_name and m.person for m in found)
    return comes_in_full or any(_speaks(story, mention) for mention in found)


def _is_explained(story: Reading, mention: Mention) -> bool:
    assert mention.name
    sentence = story.lines[mention.source].sentence
    verb = next((w for w in sentence.ancestors(mention.head) if w.norm != "as"), mention.head)
    if verb.lemma in _NAMING and mention.head.label in {"oprd", "pobj", "attr"}:
        return True
    if len(mention.name.words) == 1:
        if mention.head.label == "appos":  # "her son, James"
            return True
        before = sentence.words[max(0, mention.name.start - 1)]
        joined = before.index < mention.name.start and before.tag in {"NNP", "POS"}
        joined = joined and not mention.name.surely_person
        return joined or bool(sentence.child(mention.head, "det"))
    described = sentence.child(mention.head, "appos", "prep", "relcl", "acl", "nmod")
    set_off = sentence.norm_at(mention.name.end) in {",", "(", "of", "from", "–", "—"}
    return bool(described or set_off or mention.nouns or mention.modifiers or mention.name.titled)


def _speaks(story: Reading, mention: Mention) -> bool:
    verb = story.lines[mention.source].sentence.parent(mention.head)
    return mention.head.label == "nsubj" and verb.lemma in OF_A_PERSON


def _evidence_of_surname(story: Reading, word: str, found: list[Mention]) -> int:
    """Points for a lone name being a person's, and one that needs introducing."""
    first = found[0]
    assert first.name
    sentence = story.lines[first.source].sentence
    if sentence.words[first.name.start].text.rstrip(".") in _BEFORE_A_SURNAME:
        return _ENOUGH_EVIDENCE
    kinds = lexicon.noun_kinds(word)
    if (
        (first.name.titled and _STAND_ALONE.intersection(first.nouns))
        or first.kind == "time"
        or not word.isalpha()
        or first.head.tag == "NNPS"
    ):
        return 0
    if "name" in kinds and kinds[0] != "person":
        return 0
    if first.nouns and first.nouns != (word,):
        # "Senator Okafor" and "Okafor, a driver" lack a first name; "Rex, a spaniel" does not.
        common = bool(kinds) and "name" not in kinds and not first.head.names_a_person
        human = first.person or any(can_be_a_person_noun(n, 2) for n in first.nouns[:2])
        firm = lexicon.noun_class(first.nouns[0]) == "group" and not first.head.names_a_person
        return _ENOUGH_EVIDENCE if human and not common and not firm else 0
    labelled = sum(mention.head.names_a_person for mention in found)
    acts = sum(mention.head.label in {"nsubj", "nsubjpass", "poss"} for mention in found)
    points = min(labelled, 2) + min(acts, 1) + any(_speaks(story, mention) for mention in found)
    points += any(_is_called_he_or_she(story, mention) for mention in found[:5])
    points += any(m.person and m.is_a_full_name for m in found)
    famous_or_a_word = bool(kinds) and len(found) == 1 and not acts
    in_quotation = story.lines[first.source].is_quoted(first.head) and len(found) == 1
    return points - famous_or_a_word - 2 * in_quotation


def _is_called_he_or_she(story: Reading, mention: Mention) -> bool:
    return any(
        link.earlier is mention and link.probability > 0.5
        for line in story.lines[mention.source : mention.source + 2]
        for other in story.mentions_in(line)
        if other.is_pronoun and other.person
        for link in story.antecedents(other)
    )
