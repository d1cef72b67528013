"""The closed word classes that grammar and guards turn on."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SUBJECTS = ("nsubj", "nsubjpass")
AUXILIARIES = ("aux", "auxpass")

# Verbs that pass a claim on without taking sides, and may stand for one another.
NEUTRAL_SAYING = _words("say tell add report announce state write explain note confirm continue")
SAYING = NEUTRAL_SAYING | _words(
    """claim allege argue insist warn suggest believe think admit acknowledge concede deny assert
    maintain contend estimate predict recall testify declare complain suspect fear reveal indicate
    show find conclude stress emphasize emphasise tweet ask reply respond comment observe remark
    promise vow expect hope feel charge speculate disclose caution agree"""
)
NEGATIONS = _words(
    "not n't no never none nobody nothing nowhere neither nor without hardly scarcely barely"
)
# Before a noun, these turn "they" into the people that the sentence is not about.
LIMITERS = NEGATIONS | _words("few only little any every each")
HEDGES = _words(
    """allegedly alleged reportedly reported apparently apparent supposedly supposed purportedly
    purported possibly possible probably probable perhaps maybe likely unlikely suspected presumably
    presumed seemingly potentially potential arguably almost nearly virtually roughly approximately
    estimated so-called would-be unconfirmed attempted planned proposed expected accused former
    formerly ex fake false falsely wrongly wrongfully mistakenly partly partially only rarely seldom
    temporarily provisionally unsuccessfully"""
)
CONDITIONS = _words("if unless provided providing until whether except assuming pending once")
# Words that lean on what was said just before, so their sentence cannot move ahead of it.
BACKWARD_LOOKING = _words(
    """also then later too again subsequently afterwards afterward thereafter however instead
    meanwhile therefore thus still nevertheless nonetheless eventually finally this these those such
    another other same latter so there additionally"""
)
# Words that carry no fact of their own, and may go when their phrase is said elsewhere.
LIGHT = _words(
    "also too both own some currently now already just very itself as well mr. mrs. ms. mr mrs ms"
)
PLACE_ENTITIES = frozenset({"GPE", "LOC", "FAC"})
