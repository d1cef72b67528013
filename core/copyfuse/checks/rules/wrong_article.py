"""“A” before a vowel sound, or “an” before a consonant."""

from collections.abc import Iterator

from copyfuse.checks.finding import Replacement
from copyfuse.checks.reading import Reading
from copyfuse.checks.rule import Fault, check
from copyfuse.language.articles import articles_for
from copyfuse.text.sentence import Sentence, Word


@check(
    "“A” or “an”",
    flags=[
        "She bought a old van.",
        "An driver was hurt.",
        "They waited a hour.",
        "He joined an union.",
        "A FBI agent called.",
        "It was a £80m loss.",
    ],
    passes=[
        "It took an hour to reach a European port.",
        "An MP took vitamin A every day.",
        "It was an historic win and a historic loss.",
        "She ran a SQL query and an SQL server.",
        "Staff got an sms and an mri scan.",
        "Plan a is dearer than plan b.",
        "Choose option a or option b.",
        "The letter “a” is missing.",
    ],
)
def wrong_article(story: Reading) -> Iterator[Fault]:
    for line in story.lines:
        for word in line.sentence.words:
            following = line.sentence.text[word.end :]
            if not (_is_an_article(line.sentence, word) and following[:1].isspace()):
                continue
            if word.norm not in (allowed := articles_for(following)):
                right = word.text[0] + allowed[0][1:]
                start, end = line.place_of(word)
                next_word = following.split()[0].rstrip(".,;:!?")
                reach = end + following.index(next_word) + len(next_word)
                named = next_word.strip("\"'“”‘’()[]")
                yield Fault(
                    (start, reach),
                    f"Write “{right}” before “{named}”.",
                    f"{word.text} {next_word}",
                    Replacement(start, end, right),
                )


def _is_an_article(sentence: Sentence, word: Word) -> bool:
    """Not the letter of "plan A" or "option a", nor part of a name."""
    if word.norm not in {"a", "an"} or word.tag != "DT" or word.head <= word.index:
        return False
    return word.text.islower() or all(other.is_mark for other in sentence.words[: word.index])
