"""The verbs of saying, and who says what."""

from copyfuse.text.sentence import SUBJECTS, Sentence, Word
from copyfuse.text.word_lists import word_set

# Verbs that pass a claim on without taking sides, and may stand for one another.
NEUTRAL_SAYING = word_set("say tell add report announce state write explain note confirm continue")
# Those that show their subject to be a news source. The coreference weights were fitted to these.
OF_A_SOURCE = word_set("say tell add announce report claim argue warn insist deny")
# Those that show their subject to be a person, as "show" and "find" do not.
OF_A_PERSON = word_set(
    """say tell add explain argue insist write admit ask recall claim warn note comment state
    believe think agree reply"""
)
SAYING = (NEUTRAL_SAYING | OF_A_SOURCE | OF_A_PERSON) | word_set(
    """allege suggest acknowledge concede assert maintain contend estimate predict testify declare
    complain suspect fear reveal indicate show find conclude stress emphasize emphasise tweet
    respond observe remark promise vow expect hope feel charge speculate disclose caution"""
)
# The forms that make a name of even a common noun: "Bush said", but not "Logic states".
AFTER_A_SURNAME = word_set("said told added asked wrote insisted")


def main_verb(sentence: Sentence) -> Word:
    """The verb of the news, under any "police said"."""
    root = sentence.root
    return (sentence.child(root, "ccomp") if root.lemma in SAYING else None) or root


def subject_phrase(sentence: Sentence, verb: Word) -> list[Word]:
    subject = sentence.child(verb, *SUBJECTS)
    return sentence.phrase(subject) if subject else []


def nearest_subject(sentence: Sentence, word: Word) -> list[Word]:
    """That of the word's own clause, or else of the nearest clause above it that has one."""
    subjects = (subject_phrase(sentence, above) for above in (word, *sentence.ancestors(word)))
    return next(filter(None, subjects), [])
