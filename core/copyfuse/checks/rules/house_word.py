"""A word that the desk's style sheet bans, or has a better one for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, check, replacing
from copyfuse.checks.spellings import cased_like
from copyfuse.language.articles import article_for
from copyfuse.text.style_sheet import StyleSheet
from copyfuse.text.tokens import WORD, has_words

_ARTICLE = re.compile(r"(?<![\w'’-])(?:an?|^An?) $")

# How far into the entry its first word is, the entry, what to write instead, and why.
Entry = tuple[int, str, str, str]


@check(
    "House style",
    flags=[
        "The shop stayed open whilst it rained.",
        "Prior to the vote, the mayor spoke.",
        "The iconic pier has closed.",
    ],
    passes=[
        "“It is an iconic pier. We stayed whilst it rained. It was fun,” the mayor said.",
        "The pier was sold to Iconic Leisure Ltd.",
        "The priory took priority.",
    ],
    style=StyleSheet(
        preferred=(("whilst", "while"), ("prior to", "before")), banned=(("iconic", ""),)
    ),
)
def house_word(story: Reading) -> Iterator[Fault]:
    """Quotations and names are not the desk's to reword."""
    entries = _by_first_word(story.style)
    for line in story.all_lines if entries else ():
        done = 0
        for word in WORD.finditer(line.text):
            for lead, words, instead, reason in entries.get(word[0].lower(), ()):
                match = _pattern(words).match(line.text, max(done, word.start() - lead))
                if match and not story.is_quoted(line.start + match.start()):
                    if not (words.islower() and _is_in_a_name(line, match)):
                        yield from _fault(line, match, words, instead, reason)
                    done = match.end()
                    break


def _fault(
    line: CheckedSentence, match: re.Match[str], words: str, instead: str, reason: str
) -> list[Fault]:
    start, end = line.in_story(*match.span())
    if not instead:
        return [Fault((start, end), f"House style bans “{match[0]}”. {reason}".strip(), words)]
    opens = not has_words(line.text[: match.start()])
    keeps_its_capital = words[0].islower() or (opens and instead.islower())
    fix = cased_like(match[0], instead) if keeps_its_capital else instead
    if line.text.startswith(fix, match.start()) and len(fix) >= len(match[0]):
        return []
    message = f"House style is “{instead}”, not “{words}”."
    article = _ARTICLE.search(line.text[: match.start()])
    if article and article[0].lower().strip() != article_for(fix):
        start, fix = start - len(article[0]), f"{cased_like(article[0], article_for(fix))} {fix}"
    return [replacing((start, end), message, words, [fix])]


def _is_in_a_name(line: CheckedSentence, match: re.Match[str]) -> bool:
    word = line.sentence.word_at(match.start())
    return match[0][0].isupper() and word.pos == "PROPN" and bool(word.entity)


@lru_cache(maxsize=4)
def _by_first_word(sheet: StyleSheet) -> dict[str, list[Entry]]:
    """The longest first, so that "prior to" is tried before "prior"."""
    listed = [(words, instead, "") for words, instead in sheet.preferred]
    listed += [(words, "", reason) for words, reason in sheet.banned]
    found = defaultdict(list)
    for entry in sorted(listed, key=lambda entry: -len(entry[0])):
        if first := WORD.search(entry[0]):
            found[first[0].lower()].append((first.start(), *entry))
    return dict(found)


@lru_cache(maxsize=1000)
def _pattern(words: str) -> re.Pattern[str]:
    """An entry with a capital matches only as it is written."""
    body = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in words.split())
    return re.compile(rf"(?<![\w/@.-]){body}(?![\w/@-])", re.IGNORECASE * words.islower())
