"""The kinds of merge and join arc. Their values are saved with the editor's pins."""

from enum import StrEnum


class Merge(StrEnum):
    """A merge keeps its head's place in the sentence; the label says whose words fill it."""

    SAME = "same"  # the head's
    NAMED = "named"  # the dependent's: a name in the place of "he"
    DESCRIBED = "described"  # both: a name and its description
    EVENT = "event"  # the head's verb, with the details of both
    REPORT = "report"  # the same, where the dependent's sentence tells the news in other words


OF_VERBS = frozenset({Merge.EVENT, Merge.REPORT})


class Join(StrEnum):
    CLAUSE = "clause"  # A, and B
    SEMICOLON = "semicolon"
    CONTINUATION = "continuation"  # a fragment runs on from, or into, its neighbour
    QUOTATION = "quotation"  # two quotations inside one pair of marks
    SHARED_SUBJECT = "shared subject"  # X did A and did B
    SHARED_AUXILIARY = "shared auxiliary"  # X was arrested and charged
    SHARED_VERB = "shared verb"  # X sells A and B
    SHARED_SPEAKER = "shared speaker"  # X said A and B
    RELATIVE = "relative"  # X, who did B, did A
    OBJECT_RELATIVE = "object relative"  # a book, which critics praised
    WHOSE = "whose"
    WHERE = "where"
    WHEN = "when"
    APPOSITION = "apposition"  # X, a doctor, did A
    REDUCED_RELATIVE = "reduced relative"  # X, built in 1900, did A
    PARTICIPLE = "participle"  # X did A, injuring three
    OPENING_PHRASE = "opening phrase"  # Built in 1900, X did A
    CLOSING_PHRASE = "closing phrase"  # X was born in Leeds, the son of a miner
    COMMENT = "comment"  # A happened, which angered voters
    ATTRIBUTION = "attribution"  # the "police said" of a report whose news has merged
    ADVERBIAL = "adverbial"  # "This happened in 1987" becomes "in 1987"


SHARING = frozenset(
    {Join.SHARED_SUBJECT, Join.SHARED_AUXILIARY, Join.SHARED_VERB, Join.SHARED_SPEAKER}
)
# These carry the main line of the result on; all other joins make an aside.
COORDINATING = SHARING | {Join.CLAUSE, Join.SEMICOLON, Join.CONTINUATION, Join.QUOTATION}
KEEP_THEIR_SUBJECT = frozenset(
    {
        Join.CLAUSE,
        Join.SEMICOLON,
        Join.CONTINUATION,
        Join.QUOTATION,
        Join.SHARED_SPEAKER,
        Join.WHERE,
        Join.WHEN,
        Join.OBJECT_RELATIVE,
    }
)
ON_NOUNS = frozenset(
    {
        Join.RELATIVE,
        Join.OBJECT_RELATIVE,
        Join.WHOSE,
        Join.WHERE,
        Join.WHEN,
        Join.APPOSITION,
        Join.REDUCED_RELATIVE,
    }
)
