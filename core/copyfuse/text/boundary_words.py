"""The words that show whether a full stop or a line end closes a sentence."""

from copyfuse.text.word_lists import MONTH_NAMES, WEEKDAYS, word_set

# These lead into what follows, so a sentence does not end with one.
LEADING_ABBREVIATIONS = word_set(
    """Mr Mrs Ms Mx Messrs Mme Mlle Prof Rev Revd Fr Msgr Hon Rt Pres Gov Govs Sen Sens Rep Reps Amb
    Atty Cllr Gen Lt Lieut Col Maj Capt Cmdr Cdr Adm Brig Sgt Cpl Pvt Pte Pfc Spc Det Insp Supt Asst
    Mt Ft Ste v vs cf viz e.g i.e E.g I.e"""
)

# These may come in the middle of a sentence or at its end. The splitter also knows an abbreviation
# by its shape (no vowel, a month cut short, one of a run), and a parser can settle the rest.
ABBREVIATIONS = word_set(
    """Dr St Sr Jr Snr Jnr Esq Inc Co Cos Corp Bros Pty Assn Dept Univ Ave Blvd Rd Hwy Sq
    Mon Tue Tues Wed Thu Thur Thurs Fri Ala Ariz Ark Calif Colo Conn Del Fla Ga Ill Ind Kan Ky La
    Mass Mich Minn Miss Mo Mont Neb Nev Okla Ore Pa Tenn Tex Va Wash Wis Wyo Ont Que
    etc al approx oz"""
)

# Abbreviations only in front of a figure: "No. 10", but "She said no. Ten left."
NUMBERING_ABBREVIATIONS = word_set(
    "no nos vol vols fig figs art ch sec pp op prop ext tel est ca rs"
)

# With a capital, these begin a sentence and are hardly ever part of a name.
OPENERS = word_set(
    """a an the this that these those there here it its he his she her they their we our you your i
    my and but or yet so then now however meanwhile instead still also although though while when
    where whereas if unless because since as after before until once in on at by for from with
    without of to under over among amid about around during despite according between within like
    unlike what why how who which whether some many most more much several few both each every all
    any another other others such no not none neither nobody nothing everyone one two three last
    earlier later today yesterday even only just asked police officials authorities critics
    analysts people is are was were does did has have had"""
)

# A line that stops at one of these has more to say.
UNFINISHED = word_set(
    """a an the and or but nor of to in on at by for from with as than that which who whose is are
    was were has have had his her its their our said says told including between into"""
)


# What may follow a time of day within its sentence.
CALENDAR = word_set("eastern central mountain pacific christmas").union(
    MONTH_NAMES, map(str.lower, WEEKDAYS)
)

SPEECH_VERBS = word_set(
    """said says asked asks added adds replied answered shouted cried yelled screamed exclaimed
    demanded wondered wrote writes tweeted told tells joked recalled continued"""
)
