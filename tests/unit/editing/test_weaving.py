"""Units are copied in an ordering's order, and marks and capitals are mended at the joints."""

import pytest

from copyfuse.editing.graph.model import Ordering
from copyfuse.editing.proposals.tiling import tile
from copyfuse.editing.wording.weaving import write_ordering
from promises import check_provenance


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        ("Rents rose. | Wages fell.", "Rents rose; wages fell."),
        ("Rents rose. | Ada Voss left.", "Rents rose; Ada Voss left."),
        ("Rents rose. | I left.", "Rents rose; I left."),
        ("Exports grew. | However, debt rose.", "Exports grew; however, debt rose."),
        ("It went to Al Penn Jr. | He wept.", "It went to Al Penn Jr.; he wept."),
        ("It cost £1.3m. | It opened.", "It cost £1.3m; it opened."),
        ("It fell in 1412.[2] | It rose in 1888.[3]", "It fell in 1412;[2] it rose in 1888.[3]"),
        ("She left (in tears). | He stayed.", "She left (in tears); he stayed."),
    ],
)
def test_two_whole_sentences(forest_of, sources, expected):
    forest = forest_of(sources)
    ordering = Ordering((*forest.whole_sentence(0), ";", *forest.whole_sentence(1)))
    wording = write_ordering(forest, ordering)
    assert wording.text.replace("[2];", ";[2]") == expected  # houses differ on which comes first
    check_provenance(sources.split(" | "), wording)


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        (
            "The mill was built in 1900. | It closed in 1950.",
            "Built in 1900, the mill closed in 1950.",
        ),
        (
            "The bus crashed. | It injured three people.",
            "The bus crashed, injuring three people.",
        ),
        (
            "A ferry sank. | An old ferry sank on Monday.",
            "An old ferry sank on Monday.",
        ),
        (
            "Will Tollan ever grow? | Tollan has one shop.",
            "Will Tollan, which has one shop, ever grow?",
        ),
        (
            "Jun Arata runs the shelter. | “We turned away 40 people,” he said.",
            "“We turned away 40 people,” said Jun Arata, who runs the shelter.",
        ),
        (
            "He’s been charged with fraud. | He’s due in court.",
            "He’s been charged with fraud and is due in court.",
        ),
    ],
)
def test_the_text_comes_from_the_sources_and_not_from_the_draft(forest_of, sources, expected):
    forest = forest_of(sources)
    as_drafted = expected.lower().translate(str.maketrans("“”’", '""\'', ".?"))
    wording = write_ordering(forest, tile(forest, as_drafted))
    assert wording.text == expected
    check_provenance(sources.split(" | "), wording)


def test_an_article_suits_the_word_that_now_follows_it(forest_of):
    forest = forest_of("A ferry sank. | The old ferry sank.")
    (article, *rest), old = forest.whole_sentence(0), forest.whole_sentence(1)[1]
    assert write_ordering(forest, Ordering((article, old, *rest))).text == "An old ferry sank."


def test_two_quotations_share_one_pair_of_marks(forest_of):
    forest = forest_of("“I am staying,” Ruth Ames said. | “I did no wrong,” she added.")
    (first, *said), second = forest.whole_sentence(0), forest.whole_sentence(1)[0]
    wording = write_ordering(forest, Ordering((first, second, *said)))
    assert wording.text == "“I am staying. I did no wrong,” Ruth Ames said."
