"""The kinds of merge and join arc. The values of joins are saved with the editor's pins."""

from enum import StrEnum


class Merge(StrEnum):
    SAME = "same"  # two mentions of one thing
    EVENT = "event"  # two verbs that tell one event


class Join(StrEnum):
    CLAUSE = "clause"  # A, and B
    SEMICOLON = "semicolon"
    COLON = "colon"
    DASH = "dash"
    CONTINUATION = "continuation"  # a fragment runs on from, or into, its neighbour
    QUOTATION = "quotation"  # two quotations inside one pair of marks
    APART = "apart"  # a question, left as a sentence of its own
    SHARED_SUBJECT = "shared subject"  # X did A and did B
    SHARED_AUXILIARY = "shared auxiliary"  # X was arrested and charged
    SHARED_SPEAKER = "shared speaker"  # X said A and that B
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


STOPS = {";": Join.SEMICOLON, ":": Join.COLON, "—": Join.DASH}
CONJUNCTIONS = ("and", "but", "so", "while")
# These claim a relation between two clauses, so only a source or the editor may write one.
CONNECTIVES = ("but", "so", "while", "because", "after", "before", "although", "as", "when")
# These set two whole sentences side by side.
SPLICES = frozenset({*STOPS.values(), Join.CLAUSE, Join.APART})
SHARING = frozenset({Join.SHARED_SUBJECT, Join.SHARED_AUXILIARY, Join.SHARED_SPEAKER})
# These carry the main line of the result on; all other joins make an aside.
COORDINATING = SHARING | SPLICES | {Join.CONTINUATION, Join.QUOTATION}
