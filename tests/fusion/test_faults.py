"""Kinds of garbled or untrue sentence, which no version may be."""

import re
from dataclasses import replace
from itertools import product

import pytest

import copyfuse
from copyfuse import ArcKey, ArcKind, Span


@pytest.fixture(scope="module")
def fuse(engine):
    quick = replace(engine, language_model=None)
    return lambda text, **choices: copyfuse.fuse(text.split(" | "), engine=quick, **choices)


def cases(table):
    """Each case is its sources, a line of its own for a pattern, and a blank line."""
    rows = [block.strip().splitlines() for block in table.strip().split("\n\n")]
    return [(" ".join(map(str.strip, row[:-1])), row[-1].strip()) for row in rows]


ON_THE_WRONG_NOUN = """
    Ada Voss was elected a fellow of the academy. | She has written six novels.
    academy,? (who|that)

    He was a director of the Bank of Tollan. | He won a medal in 1972.
    Tollan,? (who|winning)

    "Low Tide" is a film by Tern Studios, directed by Ada Voss. | The film was released in May.
    Voss,? (which|that|released)

    The county approved a viaduct over the River Tay. | The viaduct will open in June.
    ^The county.*Tay, which

    Ivo Kern is a detective who was told to watch Rudge. | He finds a key in the cellar.
    Rudge,? (who|finding)

    As a student, Ivo Kern sold bicycles. | He was often fined for speeding.
    student, (who|often)

    Ivo Kern was born in Leeds to a miner and a nurse. | He is the first mayor of Tollan.
    nurse, (the|who)

    The truce was signed by the Coastal League (CL). | CL also freed ten prisoners.
    \\(CL[^)]

    The shelter houses forty women and nine children. | The women sleep upstairs.
    children,? who

    The plan, he said, would fail. | Ivo Kern runs the port.
    , who runs the port, said,
"""
NOT_THE_SAME = """
    Ivo Kern, widely known by the name Red, is a boxer. | He is best known for his left hook.
    Red for his

    Joining the navy in 1940, he served in the Pacific. | From 1950, he served as a judge in Ohio.
    Pacific as a judge|Ohio in the Pacific

    A shelter has opened at the town hall. | The previous shelter has been closed.
    previous shelter.*opened

    Tern Air is the national airline of Norway. | It is the largest Norwegian airline by fleet size.
    national largest|largest national

    Her father was Tom Ashe. | Tom Ashe became the mayor of Tollan.
    Ashe.* was Tom Ashe

    Ivo Kern is the founder of Kern Motors. | Kern was born in Leeds.
    is Kern, the

    Ivo Kern married his second wife in 1999. | They have two children.
    (and|who|which) have two

    Ashe lives in Leeds with his wife. | Nora Ashe is a tennis player.
    Nora Ashe.* lives

    The marchers sang hymns. | Later, masked marchers set fire to a bank.
    [Mm]asked marchers sang

    It will replace the old stadium. | It is due to open in May.
    stadium,? (which|due)

    Women were working on quilts in the hall. | They were alerted by a smoke alarm.
    quilts,? (which|alerted)

    Most of the shops in the street are new. | The oldest French shops are Roux and Blanc.
    Most of the oldest

    Peter Ashe spoke for the union. | She is the only woman on the board.
    Ashe, (who is )?the only woman

    A judge gave Ivo Kern a life sentence. | He was convicted of murder in May.
    judge, (who|convicted)|and was convicted

    The sun set over the harbour. | It is a scene that many have painted.
    sun, |and is a scene

    In 1990 it filed for bankruptcy. | The state took it over.
    bankruptcy,? (which|that)

    Ivo Kern, who leaked the files to reporters in Leeds, died on Monday at the age of 90.
    | Ivo Kern, known as the Mole, divulged the files to reporters in Leeds.
    ^(?!.*died).*Monday

    The club held a sponsored walk. | It was the worst event of the year.
    club, (which was )?the worst|and was the worst
"""
BADLY_WORDED = """
    After the strike sales recovered under Ada Voss. | In 1979, Ivo Kern took over.
    Voss, in 1979

    He is the bishop of Tollan. | Until 4 May 2006 he was the dean of Marsh End.
    Tollan, until|until,

    Tollan is a village in Kent County, Delaware, United States. | It lies on the coast.
    States (that|which|and)

    The tax was opposed by Democrats. | They said it would hurt the poor.
    Democrats, which

    Rents took most of the money. | Gifts to charity came next.
    Gifts

    The council defended the plan. | Stone said: “We need homes.”
    stone said

    Ada Voss died on Friday. | She was 95.
    and was 95

    Ada Voss graduated in 2002. | She earned a doctorate in 2006.
    earning

    Ada Voss studied at Leeds, where she won two prizes. | She wrote a book and sold it.
    ^Ada Voss studied.*prizes(, wrote| and wrote)

    Ada Voss sold the farm. | She then moved to Leeds.
    who then moved

    The roof was being mended when it fell in. | The roof was being mended.
    mended.*(and|,) (being )?mended

    Kern fired two shots at the guard, police said. | He missed both times.
    police said,? and missed

    Outside the bank, Kern shot and killed a guard. | He then stole a van.
    shot, killed

    The team must improve. | That said, the team won by three goals.
    which said

    All of these apps read your contacts. | Apps come and go.
    All of apps

    The footpath cost £1.3m. | It opened in May.
    m\\.(?!$)|m,? which opened

    Ivo Kern is not known for long holidays. | Yet even he has complained.
    even has

    Tern Foods will build it. | Tern Foods will build the depot.
    it and the depot

    Measles is spreading in the north. | WHO say Vaccine shortages are the main cause.
    north, WHO

    Kern scored twice on Monday. | Kern hurt his knee on Friday. | He will miss the final.
    ; hurt
"""


@pytest.mark.parametrize(
    ("sources", "fault"), cases(ON_THE_WRONG_NOUN) + cases(NOT_THE_SAME) + cases(BADLY_WORDED)
)
def test_no_version_has_the_fault(fuse, sources, fault):
    versions = fuse(sources).versions
    assert versions
    assert not [version.text for version in versions if re.search(fault, version.text)]


FIRST = """
    The county approved a viaduct over the River Tay. | The viaduct will open in June.
    The county approved a viaduct over the River Tay that will open in June.

    The boy climbed down on Sunday. | The boy climbed down the cliff.
    The boy climbed down the cliff on Sunday.

    The mayor posted a message: | “The bridge is open.”
    The mayor posted a message: “The bridge is open.”

    Ada Voss has won the poetry prize. | Her first book sold 40 copies.
    Ada Voss, whose first book sold 40 copies, has won the poetry prize.

    Ada Voss, who founded the choir, has died. | She was 95.
    Ada Voss, 95, who founded the choir, has died.

    Nora's aunt drowned in the flood. | She was asleep upstairs.
    Nora's aunt drowned in the flood, and she was asleep upstairs.
"""


@pytest.mark.parametrize(("sources", "expected"), cases(FIRST))
def test_the_first_version(fuse, sources, expected):
    assert fuse(sources).text == expected


def test_a_guess_between_two_people_is_left_to_the_editor(fuse):
    sources = "Nora's aunt drowned in the flood. | She was asleep upstairs."
    result = fuse(sources)
    assert all(" she " in version.text for version in result.versions)
    (shared,) = (key for key in result.graph.arcs_by_key if key.label == "shared subject")
    guess = fuse(sources, pins=[shared])
    assert guess.text == "Nora's aunt drowned in the flood and was asleep upstairs."
    assert "“She” was taken to mean “aunt”" in " ".join(guess.warnings)


def test_a_sentence_with_dates_of_its_own_is_not_taken_for_a_repeat(fuse):
    sources = (
        "Nomination of candidates for the council will take place from March 6 to April 14. "
        "| Registration will run from March 16 to April 20."
    )
    assert all("March 16 to April 20" in version.text for version in fuse(sources).versions)


def test_a_main_verb_mistaken_for_part_of_a_date(fuse):
    text = fuse(
        "The first half ended with 1 – 1 on the board. "
        "| Just five minutes in the second half, Kern scored a goal."
    ).text
    assert "1 – 1 on the board" in text
    assert "Kern scored a goal" in text


def test_an_ing_phrase_does_not_step_back_in_time(fuse):
    sources = "Ada Voss returned to host the show in 2005. | She also hosted the gala in 1996."
    assert not any("hosting" in version.text for version in fuse(sources).versions)


def test_a_semicolon_keeps_however(fuse):
    texts = [v.text for v in fuse("Exports grew. | However, the deficit widened.").versions]
    assert "Exports grew; however, the deficit widened." in texts


def test_one_speakers_two_statements_both_stay(fuse):
    sources = (
        "Kern said his son had asked him to veto the bill. "
        "| “My son signed the petition asking me to veto the bill,” Kern said."
    )
    assert not any(version.left_out for version in fuse(sources).versions)


@pytest.mark.parametrize(
    "sources",
    [
        "“We sold the boat. | The boat was old. | But it floated.",
        "We sold the boat. | The boat was old. | It leaked,” Ada Voss said.",
        "Ada Voss said: “I met Ivo Kern. | Ivo Kern is a thief. | Ivo Kern knows it.”",
    ],
)
def test_a_quotation_that_runs_on_is_left_as_it_is(fuse, sources):
    assert [version.text for version in fuse(sources).versions] == [sources.replace(" | ", " ")]


def test_sentences_can_be_joined_however_their_marks_fall(fuse):
    shapes = ["{}.", "“{}.", "{}.”", "“{},” she said.", "{},” she said."]
    for drawn in product(shapes, repeat=3):
        words = ["The boat leaked", "The crew bailed", "The wind fell"]
        text = fuse(" | ".join(map(str.format, drawn, words))).text
        assert re.search("leaked.*bailed.*fell", text), drawn


def test_nothing_moves_into_a_quotation_that_runs_past_the_selection(fuse):
    for version in fuse("The boat was old,” Ada Voss said. | Voss is a pilot.").versions:
        assert version.text.startswith("The boat was old,” ")
    for version in fuse("Ada Voss is a pilot. | She said: “The boat was old.").versions:
        assert version.text.endswith(": “The boat was old.")


@pytest.mark.parametrize(
    "sources",
    [
        "Ada Voss thanked the crew. | The mayor gave a medal to her sister.",
        "The port bought a crane in May. | Storms delayed work on the crane for weeks.",
        "Ivo Kern left the firm. | Shares in the firm fell after he spoke.",
        "Officers stopped a lorry driver. | The driver had ignored two red lights.",
    ],
)
def test_every_proposed_merge_can_be_pinned(fuse, sources):
    merges = [key for key in fuse(sources).graph.arcs_by_key if key.kind is ArcKind.MERGE]
    assert [key for key in merges if fuse(sources, pins=[key]).conflict] == []


def test_the_editor_can_insist_on_a_join_that_is_not_proposed(fuse):
    sources = "He was a director of the Bank of Tollan. | He won a medal in 1972."
    join = ArcKey(ArcKind.JOIN, Span(0, 9, 17), Span(1, 3, 6), "relative")
    assert join not in fuse(sources).graph.arcs_by_key
    assert "who won a medal" in fuse(sources, pins=[join]).text


@pytest.mark.parametrize(
    "sources",
    [
        "The council shut the bridge. | “It will reopen in May,” the mayor posted on Sunday.",
        "“Anybody can see that the plan failed.” | The council said the bridge would stay shut.",
    ],
)
def test_a_quoted_sentence_is_not_tied_to_plain_prose_with_and(fuse, sources):
    assert "; " in fuse(sources).text
    assert " and " not in fuse(sources).text


@pytest.mark.parametrize(
    ("detail", "person"),
    [
        ("in May", "Helen May"),
        ("in March", "Marc Voss"),
        ("in January", "Jan"),
        ("in Washington", "Ada Washington"),
        ("for the baker", "Ivo Baker"),
    ],
)
def test_a_name_does_not_stand_in_for_its_namesake(fuse, detail, person):
    said = "The council approved the new bridge"
    for version in fuse(f"{said} {detail}. | {said}, designed by {person}.").versions:
        assert detail.lower() in version.text.lower()
        assert person in version.text
