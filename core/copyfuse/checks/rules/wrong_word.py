"""A real word in the place of one that sounds or looks like it."""

import re
from collections.abc import Iterator

from copyfuse.checks.proofreader import AMERICAN, is_a_word
from copyfuse.checks.reading import Reading
from copyfuse.checks.rule import Fault, check, replacing
from copyfuse.checks.spellings import cased_like
from copyfuse.text.sentence import AUXILIARIES, Sentence, Word

# No set holds words that could both fit and mean opposite things, as "now" and "not" can.
_ALIKE = """
    accept/except advice/advise affect/effect affects/effects affected/effected aid/aide
    aisle/isle allowed/aloud altar/alter bare/bear base/bass berth/birth board/bored born/borne
    brake/break brakes/breaks breath/breathe bridal/bridle buy/by canvas/canvass capital/capitol
    casual/causal cereal/serial choose/chose cite/sight/site cited/sighted/sited coarse/course
    complement/compliment council/counsel councillor/counsellor currant/current dairy/diary
    defiantly/definitely defuse/diffuse desert/dessert device/devise discreet/discrete dual/duel
    elicit/illicit eminent/imminent ensure/insure fair/fare faze/phase flair/flare flaunt/flout
    for/four form/from formally/formerly forth/fourth foul/fowl grate/great heal/heel hear/here
    heard/herd heroin/heroine higher/hire hoard/horde hole/whole hour/our its/it's knew/new
    knight/night know/no later/latter lead/led leased/least lessen/lesson lets/let's
    lightening/lightning loan/lone loose/lose looses/loses loosing/losing made/maid mail/male
    main/mane manager/manger manner/manor meat/meet medal/meddle miner/minor moral/morale
    naval/navel of/off one/won pain/pane pair/pear passed/past patience/patients peace/piece
    peak/peek/pique pedal/peddle personal/personnel plain/plane pole/poll poor/pore/pour pray/prey
    precede/proceed presence/presents principal/principle principals/principles profit/prophet
    pubic/public quiet/quite rain/reign/rein right/rite/write road/rode role/roll roles/rolls
    root/route sail/sale scene/seen sea/see seam/seem sole/soul some/sum sort/sought stair/stare
    stake/steak stationary/stationery steal/steel straight/strait tail/tale than/then
    their/there/they're thorough/though/thought/through threw/through throne/thrown to/too
    trail/trial untied/united vain/vein waist/waste wait/weight waive/wave weak/week wear/where
    weather/whether we're/were/where which/witch who's/whose won't/wont can't/cant your/you're
"""
_RIVALS: dict[str, list[str]] = {}
for _set in (listed.split("/") for listed in _ALIKE.split()):
    for _word in _set:
        _RIVALS.setdefault(_word, []).extend(other for other in _set if other != _word)

# These are too common to ask the language model about, unless the parser sees them out of place.
_USUAL_TAGS = {
    word: tags.split("/")
    for words, tags in {
        "by for from of than through though whether": "IN",
        "to": "TO/IN",
        "its our their your": "PRP$",
        "one four": "CD/NN/PRP",
        "no": "DT/UH",
        "some": "DT",
        "new great public": "JJ/NN",
        "which": "WDT",
        "were": "VBD",
        "made know see": "VB/VBD/VBN/VBP",
        "there": "EX",
        "least": "JJS/RBS",
        "later": "RB/RBR",
    }.items()
    for word in words.split()
}
_WORD = re.compile(r"(?<![\w'’/.@-])[A-Za-z][a-z]+(?:['’][a-z]+)?(?![\w/@-])")
_BEFORE_AN_ENDING = re.compile(r"(?<=[^aeiou][aeiou])[bdgmnprst](?=(?:i?ed|ing|i?ers?)$)")
_LIKELIER = 3.2  # in log-probability


@check(
    "Wrong word",
    flags=[
        "The tenants lost there homes in the flood.",
        "The bill was higher then last year.",
        "The council had planed to build a new road.",
        "The club could loose its ground.",
        "The council has cut it’s budget.",
        "The rule will effect thousands of tenants.",
    ],
    passes=[
        "The tenants lost their homes there.",
        "The rule will take effect in May.",
        "A loose tile fell on the principal.",
        "Mr Knight met the Prey family.",
    ],
)
def wrong_word(story: Reading) -> Iterator[Fault]:
    for line in story.lines:
        words = {word.start: word for word in line.sentence.words}
        for match in _WORD.finditer(line.text):
            word, key = words.get(match.start()), match[0].lower().replace("’", "'")
            rivals = _RIVALS.get(key) or _with_a_double_letter(key)
            if not word or not rivals or _is_in_its_place(line.sentence, word, key):
                continue
            if match[0].istitle() and (word.entity or word is not line.words[0]):
                continue
            options = (cased_like(match[0], rival) for rival in rivals)
            gain, best = story.likeliest(line, *match.span(), options)
            if gain >= _LIKELIER:
                message = f"“{match[0]}” looks like a slip for “{best}”."
                about = f"{key} {line.sentence.norm_at(word.index + 1)}"
                yield replacing(line.in_story(*match.span()), message, about, [best])


def _with_a_double_letter(word: str) -> list[str]:
    """As "planned" is to "planed"."""
    doubled = _BEFORE_AN_ENDING.sub(r"\g<0>\g<0>", word)
    return [doubled] if doubled != word and is_a_word(doubled, AMERICAN) else []


def _is_in_its_place(sentence: Sentence, word: Word, key: str) -> bool:
    if word.tag not in _USUAL_TAGS.get(key, ()):
        return False
    if word.tag in {"IN", "TO"}:
        return word.label in {"aux", "mark", "quantmod"} or bool(
            sentence.child(word, "pobj", "pcomp")
        )
    if word.tag in {"PRP$", "DT", "JJ"}:
        return word.head > word.index and sentence.parent(word).pos in {"NOUN", "PROPN"}
    if key == "were":  # it needs a plural subject before it
        clause = sentence.parent(word) if word.label in AUXILIARIES else word
        subject = sentence.child(clause, "nsubj", "nsubjpass", "expl")
        return subject is not None and subject.index < word.index and subject.tag != "NN"
    return True
