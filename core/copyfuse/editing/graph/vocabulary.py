"""The closed word classes that grammar and guards turn on."""

from copyfuse.text.word_lists import word_set

BEFORE_A_NOUN = ("amod", "compound", "nmod")
QUESTION_WORDS = frozenset({"WP", "WDT", "WRB", "WP$"})  # tags

NEGATIONS = word_set(
    "not n't no never none nobody nothing nowhere neither nor without hardly scarcely barely"
)
# Before a noun, these turn "they" into the people that the sentence is not about.
LIMITERS = NEGATIONS | word_set("few only little any every each")
HEDGES = word_set(
    """allegedly alleged reportedly reported apparently apparent supposedly supposed purportedly
    purported possibly possible probably probable perhaps maybe likely unlikely suspected presumably
    presumed seemingly potentially potential arguably almost nearly virtually roughly approximately
    estimated so-called would-be unconfirmed attempted planned proposed expected accused former
    formerly ex fake false falsely wrongly wrongfully mistakenly partly partially only rarely seldom
    temporarily provisionally unsuccessfully"""
)
CONDITIONS = word_set("if unless provided providing until whether except assuming pending once")
# Words that lean on what was said just before, so their sentence cannot move ahead of it.
BACKWARD_LOOKING = word_set(
    """also then later too again subsequently afterwards afterward thereafter however instead
    meanwhile therefore thus still nevertheless nonetheless eventually finally this these those such
    another other same latter so there additionally"""
)
# Words that carry no fact of their own, and may go when their phrase is said elsewhere.
LIGHT = word_set(
    "also too both own some currently now already just very itself as well mr. mrs. ms. mr mrs ms"
)

DENIALS = word_set(
    """acquit acquittal contest contradict debunk denial deny discredit disprove dispute exonerate
    innocent overturn quash rebut refute retract unfounded untrue"""
)
# Nouns by which a phrase gives a claim's source: "in the judge's view".
OPINIONS = word_set("account estimate estimation eye judgement judgment opinion view word")
# The first words that a sub-editor strikes out.
FILLERS = word_set(
    """absolutely actually already also altogether basically certainly clearly completely currently
    definitely entirely especially essentially even eventually extremely finally highly however
    indeed instead just literally meanwhile moreover now obviously own particularly presently quite
    rather really recently simply successfully then totally truly ultimately utterly very"""
)
