"""The closed word classes that grammar and guards turn on."""

from copyfuse.text.word_lists import word_set

SUBJECTS = ("nsubj", "nsubjpass")
AUXILIARIES = ("aux", "auxpass")
BEFORE_A_NOUN = ("amod", "compound", "nmod")
ON_A_VERB = ("prep", "agent", "advmod", "npadvmod", "advcl")
QUESTION_WORDS = frozenset({"WP", "WDT", "WRB", "WP$"})  # tags

# Verbs that pass a claim on without taking sides, and may stand for one another.
NEUTRAL_SAYING = word_set("say tell add report announce state write explain note confirm continue")
SAYING = NEUTRAL_SAYING | word_set(
    """claim allege argue insist warn suggest believe think admit acknowledge concede deny assert
    maintain contend estimate predict recall testify declare complain suspect fear reveal indicate
    show find conclude stress emphasize emphasise tweet ask reply respond comment observe remark
    promise vow expect hope feel charge speculate disclose caution agree"""
)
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
CROWDS = word_set("police people staff crews troops authorities forces personnel")
PLACE_ENTITIES = frozenset({"GPE", "LOC", "FAC"})

# Modifiers without which a claim says more, or something else.
QUALIFIERS = HEDGES | word_set(
    """about around approximately barely conditional conceivably disputed evidently fewer
    generally hopefully hypothetical ideally illegally imaginary indirectly initially intended
    largely less mainly merely mock mostly nominally normally occasionally often once originally
    ostensibly outgoing partial preliminary previously primarily projected prospective provisional
    putative relatively rumored rumoured scheduled self-proclaimed self-styled simulated
    sometimes somewhat suspended tentatively temporary theoretically traditionally typically
    unintentionally unofficial unofficially unproven unsubstantiated unsuccessful unverified usually
    accidentally inadvertently unknowingly unwittingly failed future counterfeit bogus forged
    acting assistant associate deputy interim vice shadow non mostly practically effectively
    incorrectly erroneously fraudulently unfairly hardly little poorly insufficient
    insufficiently average median minimum maximum net gross borderline low poor excessive
    fatally illegal illicit stolen underage unlawful unlawfully unlicensed"""
)
# Openers of more than one word, and prepositions, that set a condition or make an exception.
PROVISOS = tuple(
    words.replace("_", " ") + " "
    for words in word_set(
        """as_long_as so_long_as subject_to depending_on depending_upon on_condition in_case
        on_the_condition in_the_event in_return_for in_exchange_for other_than apart_from aside_from
        with_the_exception but_for save_for barring excluding till whenever contingent_on at_most
        at_least at_best at_worst on_average in_theory in_principle in_part for_now at_first
        on_paper per"""
    )
)
DENIALS = word_set(
    """acquit acquittal contest contradict debunk denial deny discredit disprove dispute exonerate
    innocent overturn quash rebut refute retract unfounded untrue"""
)
# Under these verbs, a wider object makes a stronger claim: "banned (petrol) cars".
EXCLUDING = word_set(
    "abolish avoid ban bar deny exclude fail forbid lack oppose outlaw prevent prohibit refuse"
)
# Before a noun, these make every word that narrows it part of the claim.
SWEEPING = word_set("all any each every few no neither only most")
RANKING = word_set("first second third fourth fifth last only sole")
# Nouns by which a phrase gives a claim's source: "in the judge's view".
OPINIONS = word_set("account estimate estimation eye judgement judgment opinion view word")
# The first words that a sub-editor strikes out.
FILLERS = word_set(
    """absolutely actually already also altogether basically certainly clearly completely currently
    definitely entirely especially essentially even eventually extremely finally highly however
    indeed instead just literally meanwhile moreover now obviously own particularly presently quite
    rather really recently simply successfully then totally truly ultimately utterly very"""
)
DAYS = word_set(
    "today tomorrow tonight yesterday monday tuesday wednesday thursday friday saturday sunday"
)
