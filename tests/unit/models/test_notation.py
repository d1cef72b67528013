import random

from copyfuse.models.notation import SKIP, Task, answer, merging_request, request, sentence
from copyfuse.text.runs import keys
from copyfuse.text.span import Span

SOURCES = [
    "Dale Rusk vetoed the new housing bill on Monday.",
    "He has led the city council since 2019.",
]
JOINED = (
    "Dale Rusk, who has led the city council since 2019, vetoed the new housing bill on Monday."
)
# Few, so that runs repeat and a skip is often ambiguous.
WORDS = ["the", "the", "of", "port", "Ruiz", "Ruiz’s", "said,", "4.5%", "“no”", "co-op", "—"]


def test_a_prompt_is_plain_and_rounds_its_share():
    assert request(Task.JOIN, ["“Go.”", "He  went."]).prompt == 'join: "Go." | He went.'
    assert request(Task.CUT, ["He went."], 0.68).prompt == "cut to 70%: He went."


def test_a_merging_prompt_brackets_each_run_of_new_words():
    new = [Span(1, 2, 5), Span(1, 15, 17), Span(1, 18, 22)]
    asked = merging_request("A mill burned.", "A big mill fell on Monday.", new)
    assert asked.prompt == "merge: A mill burned. | A [big] mill fell [on Monday.]"


def test_an_answer_skips_the_middle_of_what_it_copies():
    written = answer(JOINED, SOURCES)
    assert written == "E Dale Rusk, who has led * since 2019, vetoed the * on Monday."
    assert sentence(written, SOURCES) == JOINED


def test_a_skip_that_no_source_fills_is_no_sentence():
    assert sentence("A Dale Rusk * wild geese", SOURCES) is None


def test_every_answer_stands_for_the_edit_that_it_was_made_from():
    chance, skipping = random.Random(0), 0
    for _ in range(150):
        sources = [chance.choices(WORDS, k=chance.randint(1, 20)) for _ in range(2)]
        pieces = []
        for source in chance.choices(sources, k=chance.randint(1, 3)):
            start = chance.randrange(len(source))
            pieces += [*source[start : start + chance.randint(1, 15)], chance.choice(["and", ";"])]
        edit, texts = " ".join(pieces[:-1]), [" ".join(source) for source in sources]
        written = answer(edit, texts)
        assert keys(sentence(written, texts) or "") == keys(edit), (edit, texts)
        skipping += SKIP in written
    assert skipping > 40
