"""What an editor gets with default settings, kind by kind."""

import re

import pytest

import copyfuse


def versions(*sources, **settings):
    return [version.text for version in copyfuse.fuse(sources, **settings).versions]


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        (
            "Officers stopped a lorry driver. | The driver had ignored two red lights.",
            "Officers stopped a lorry driver who had ignored two red lights.",
        ),
        (
            "Tollan lost its last bank in May. | Tollan is a market town of 4,000 people.",
            "Tollan, a market town of 4,000 people, lost its last bank in May.",
        ),
        (
            "Odette Karsh is the head of the union. | She rejected the offer on Wednesday.",
            "Odette Karsh, the head of the union, rejected the offer on Wednesday.",
        ),
        (
            "Exports grew 6% in April. | However, the trade deficit widened.",
            "Exports grew 6% in April, but the trade deficit widened.",
        ),
        (
            "A pipe burst under the street. | As a result, the road was closed.",
            "A pipe burst under the street, so the road was closed.",
        ),
        (
            "The council cut bus routes. | It closed two libraries. | It froze hiring.",
            "The council cut bus routes, closed two libraries and froze hiring.",
        ),
        (
            "Alan Pryce said the bridge would reopen. | He said tolls would be frozen.",
            "Alan Pryce said the bridge would reopen and that tolls would be frozen.",
        ),
        (
            'Jun Arata runs the shelter. | "We turned away 40 people," he said.',
            '"We turned away 40 people," said Jun Arata, who runs the shelter.',
        ),
        (
            "“I am staying,” Ruth Ames said. | “I have done nothing wrong,” she added.",
            "“I am staying. I have done nothing wrong,” Ruth Ames said.",
        ),
        (
            "He’s been charged with fraud. | He’s due in court on Monday.",
            "He’s been charged with fraud and is due in court on Monday.",
        ),
        (
            "The old mill was demolished. | This happened in 1987.",
            "The old mill was demolished in 1987.",
        ),
        (
            "A storm flooded 200 homes in Leeds on Monday. "
            "| A storm flooded homes in Leeds, killing two people.",
            "A storm flooded 200 homes in Leeds on Monday, killing two people.",
        ),
        (
            "A jury convicted Simon Rudge of fraud on Tuesday. "
            "| Simon Rudge was convicted of fraud after a six-week trial.",
            "A jury convicted Simon Rudge of fraud on Tuesday after a six-week trial.",
        ),
        (
            "Will the airport ever expand? | The airport handles 9 million passengers a year.",
            "Will the airport, which handles 9 million passengers a year, ever expand?",
        ),
    ],
)
def test_the_first_version(engine, sources, expected):
    assert versions(*sources.split(" | "))[0] == expected


@pytest.mark.parametrize(
    ("sources", "offered"),
    [
        ("Maya Lind moved to Lisbon. | She opened a bar there.", "Lisbon, where she opened a bar."),
        ("Hollis quit on Monday. | He had led the firm since 2009.", ", having led the firm"),
        ("The mill was built in 1900. | It closed in 1950.", "Built in 1900, the mill closed"),
        ("The man was arrested. | He was charged with fraud.", "was arrested and charged with"),
        ("The shop sells bread. | It also sells cheese.", "sells bread and cheese."),
        ("Anders Holm has won. | His team is unbeaten.", "Holm, whose team is unbeaten, has won."),
        ("She has played many roles. | These include Juliet.", "many roles, including Juliet."),
        ("The bank raised fees. | This has angered savers.", "fees, which has angered savers."),
    ],
)
def test_other_ways_are_offered(engine, sources, offered):
    assert any(offered in text for text in versions(*sources.split(" | ")))


@pytest.mark.parametrize(
    ("sources", "kept"),
    [
        ("Ella Brandt owns the bakery. | Tom Brandt was charged.", "Tom Brandt was charged"),
        ("The school opened in 1901. | It is not known who built it.", "it is not known"),
        ("Acme sued Borden on Friday. | Borden sued Acme on Friday.", "sued Acme on Friday"),
        (
            "Police arrested John Smith in Leeds on Monday. "
            "| Police charged John Smith in Leeds on Monday.",
            "charg",
        ),
        (
            "Pelham Group agreed to purchase Tern Foods for £90 million. "
            "| Pelham Group agreed on Friday to buy the snack maker Tern Foods.",
            "snack maker Tern Foods",
        ),
        ("The mayor was a nurse. | She now keeps bees.", "was a nurse"),
        ("Piers Lomax allegedly leaked the memo. | He resigned.", "allegedly leaked"),
    ],
)
def test_no_version_loses_or_bends_a_fact(engine, sources, kept):
    for text in versions(*sources.split(" | ")):
        assert kept in text.replace("leaking", "leaked"), text


def test_they_is_taken_for_the_subject_before_it(engine):
    first = versions("The crates showed signs of damage.", "They were left by the road.")[0]
    assert "damage, which" not in first


def test_one_object_is_never_listed_with_itself(engine):
    sources = "The storm wrecked the pier on Monday.", "The storm wrecked the pier in minutes."
    assert not any("and the pier" in text for text in versions(*sources))


def test_a_hedge_never_spreads_to_the_next_verb(engine):
    for text in versions("Piers Lomax allegedly leaked the memo.", "He resigned."):
        assert "allegedly leaked the memo and resigned" not in text


def test_two_speakers_keep_their_own_claims(engine):
    for text in versions("Police said the door was locked.", "Neighbours said it was open."):
        assert "said the door" in text
        assert "eighbours said" in text


@pytest.mark.parametrize(
    ("sources", "warning"),
    [
        (
            "A blast at the mill injured 14 workers, police said. "
            "| A blast at the mill injured 20 workers, the union said.",
            "The figures disagree: “14” and “20”",
        ),
        (
            "The summit will be held on Monday in Oslo. "
            "| The summit will be held on Thursday in Oslo.",
            "The dates disagree",
        ),
        ("The mayor signed the order. | The mayor never signed the order.", "contradict"),
        ("Inflation slowed in June. | Dolphins were seen in the estuary.", "different things"),
        ("John Lee met Peter Brown. | He was wearing a blue suit.", "“He” was taken to mean"),
        ("The van was stolen. | It was found in a ditch, police said.", "came from “police”"),
    ],
)
def test_warnings(engine, sources, warning):
    assert any(warning in found for found in copyfuse.fuse(sources.split(" | ")).warnings)


@pytest.mark.parametrize(
    ("sources", "word"),
    [
        (
            "All 140 passengers were taken off by lifeboat. "
            "| Lifeboats took all 140 passengers off the ferry.",
            "off",
        ),
        ("The driver was pulled out by police. | Police pulled the driver out of the van.", "out"),
        (
            "The crew were lifted off by helicopter. | A helicopter lifted the crew off the rig.",
            "off",
        ),
    ],
)
def test_a_particle_is_not_said_again_as_a_preposition(engine, sources, word):
    best, *others = versions(*sources.split(" | "))
    assert word in best
    for text in (best, *others):
        for clause in re.split(r";|\b(?:and|who|which)\b", text):
            assert len(re.findall(rf"\b{word}\b", clause)) <= 1, text


def test_conflicting_figures_are_both_kept(engine):
    for text in versions(
        "The fire killed 12 people on Monday.", "The fire killed 15 people on Monday."
    ):
        assert "12 people" in text
        assert "15 people" in text


def test_two_events_with_their_own_dates_do_not_disagree(engine):
    assert copyfuse.fuse(["She won 3 medals in 2007.", "She won 5 medals in 2008."]).warnings == []


def test_long_sentences_on_one_subject_are_not_taken_for_a_repeat(engine):
    sources = [
        "When two walkers noticed a rusty trawler stranded on a lonely reef, they called for help.",
        "What they learned was a saga of hunger and luck: a gaunt sailor had drifted for weeks.",
    ]
    assert not any("overlap" in warning for warning in copyfuse.fuse(sources).warnings)


def test_common_facts_only(engine):
    sources = [
        "A fire destroyed a furniture store in Leeds on Sunday.",
        "A fire destroyed a store in Leeds, injuring two people.",
    ]
    assert versions(*sources, common=True)[0] == "A fire destroyed a store in Leeds."


def test_a_limit_that_the_whole_fusion_meets_changes_nothing(engine):
    sources = ["The keeper saved two penalties.", "But he was injured in extra time."]
    assert versions(*sources, max_words=40) == versions(*sources)
