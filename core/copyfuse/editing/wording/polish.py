"""Repair the marks and spaces at the joints. Between joints nothing is touched."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from copyfuse.editing.wording.lists import with_serial_commas
from copyfuse.editing.wording.spelling import respell
from copyfuse.editing.wording.tokens import COMMA, DASHES, Origin, Quote, Token
from copyfuse.text.boundary_words import ABBREVIATIONS
from copyfuse.text.citations import Citation, citations, without_citations
from copyfuse.text.sentence import Sentence
from copyfuse.text.span import Span
from copyfuse.text.style_sheet import JointStyle
from copyfuse.text.wording import Piece, Wording

_OPENERS, _CLOSERS = {"(", "[", "{"}, {")", "]", "}"}
_ENDINGS = _CLOSERS | {"’", "'", "”"}  # a lone mark may close a quotation begun earlier
_AMOUNT_AND_STOP = re.compile(r"\d(m|bn|k)\.\s*$")
_ALSO_WORDS = {"Miss", "Wash", "Ark", "Mass", "Ore", "al", "ft", "oz", "lb", "lbs", "Plc", "Ltd"}
_RAISED_FIGURES = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_STRENGTH = {",": 0, ":": 2, ";": 3}  # dashes are 1


def polish(tokens: list[Token], sentences: Sequence[Sentence], style: JointStyle) -> Wording:
    cited = {t.origin.source: t.origin.sentence for t in tokens if t.origin}
    cited = {source: s for source, s in cited.items() if any(w.is_citation for w in s.words)}
    if not cited:
        tokens = _repaired(tokens, sentences, style)
    elif not _is_one_whole_sentence(tokens):
        tokens = _repaired_around_citations(tokens, sentences, cited, style)
    gaps = ["", *(_gap(left, right) for left, right in pairwise(tokens))]
    return Wording(
        tuple(Piece(token.text, _span(token), gap) for token, gap in zip(tokens, gaps, strict=True))
    )


def _repaired(tokens: list[Token], sentences: Sequence[Sentence], style: JointStyle) -> list[Token]:
    if tokens[1:] and tokens[-1].is_separator and not tokens[-1].follows(tokens[-2]):
        tokens = tokens[:-1]  # a stretch's closing comma, with nothing to follow it
    if not _is_one_whole_sentence(tokens):
        marks_go_inside = any(
            mark in s.text for s in sentences for mark in (',"', '."', ",”", ".”", ",’", ".’")
        )
        if style.marks_go_inside is not None:
            marks_go_inside = style.marks_go_inside
        tokens = _with_one_stop(
            _without_stray_separators(_without_inner_stops(_freed_from_quotations(tokens)))
        )
        if style.serial_comma is not None:
            tokens = with_serial_commas(tokens, style.serial_comma)
        tokens = respell(_beside_quotation_marks(tokens, marks_go_inside), sentences)
    return tokens


def _repaired_around_citations(
    tokens: list[Token],
    sentences: Sequence[Sentence],
    cited: Mapping[int, Sentence],
    style: JointStyle,
) -> list[Token]:
    """Repair the text as if it had no citation marks, then put each back beside what it cites."""
    bare = {source: without_citations(sentence) for source, sentence in cited.items()}

    def stripped(token: Token) -> Token:
        if not token.origin or token.origin.source not in bare:
            return token
        sentence, numbers = bare[token.origin.source]
        return _renumbered(token, sentence, numbers.index(token.origin.word.index))

    def restored(token: Token) -> Token:
        if not token.origin or token.origin.source not in bare:
            return token
        source = token.origin.source
        return _renumbered(token, cited[source], bare[source][1][token.origin.word.index])

    plain = [stripped(token) for token in tokens if not token.is_citation]
    tokens = [restored(token) for token in _repaired(plain, sentences, style)]
    for source, sentence in sorted(cited.items()):
        for citation in citations(sentence):
            _put_back(citation, Origin(source, sentence, citation.mark), tokens)
    return tokens


def _renumbered(token: Token, sentence: Sentence, number: int) -> Token:
    assert token.origin
    word, end = sentence.words[number], token.origin.word.end
    if word.end != end:  # it has lost its stop
        word = replace(word, end=end, text=token.origin.word.text)
    return replace(token, origin=Origin(token.origin.source, sentence, word))


def _put_back(citation: Citation, origin: Origin, tokens: list[Token]) -> None:
    """After its word, or after all that is left of its sentence. If that has gone, so has it."""
    own = {
        at: token.origin.word
        for at, token in enumerate(tokens)
        if token.origin and token.origin.source == origin.source
    }
    holders = [
        at
        for at, word in own.items()
        if word.index == citation.word.index or (citation.cites_the_sentence and not word.is_mark)
    ]
    if not holders:
        return
    place = holders[-1] + 1
    for at, token in enumerate(tokens[place:], place):
        closes = token.quote is Quote.CLOSES or token.text in _ENDINGS or token.text in {"'s", "’s"}
        punctuates = token.is_stop or token.text in {",", ";", ":"}
        came_first = at in own and own[at].index < citation.mark.index
        if not (closes or punctuates or token.is_citation):
            break
        if closes and at in own and not came_first:
            break
        if not punctuates or citation.follows_punctuation:
            place = at + 1
    beside = list(takewhile(lambda token: token.is_citation, reversed(tokens[:place])))
    mark = Token(citation.mark.text, origin)
    if any(token.text == mark.text for token in beside):
        return
    # Side by side, notes 1 and 2 would read as note 12.
    run_together = tokens[place - 1].text[-1] in _RAISED_FIGURES and mark.text[0] in _RAISED_FIGURES
    tokens[place:place] = [COMMA, mark] if run_together else [mark]


def _is_one_whole_sentence(tokens: list[Token]) -> bool:
    origin = tokens[0].origin
    return bool(origin and len(tokens) == len(origin.sentence.words)) and all(
        b.follows(a) for a, b in pairwise(tokens)
    )


def _ends_its_sentence(token: Token) -> bool:
    return token.origin is not None and all(
        word.is_mark for word in token.origin.sentence.words[token.origin.word.index :]
    )


def _freed_from_quotations(tokens: list[Token]) -> list[Token]:
    """A comma or full stop before a closing mark is the sentence's, not the speaker's."""
    freed: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        at_joint = not following.follows(token) if following else not _ends_its_sentence(token)
        if token.quote is Quote.CLOSES and at_joint and freed and freed[-1].text in {",", "."}:
            freed += [token, COMMA] if freed.pop().text == "," else [token]
        else:
            freed.append(token)
    return freed


def _without_inner_stops(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    more_follows = False
    for token in reversed(tokens):
        ending = token.is_stop and token.quote is Quote.OUTSIDE and _ends_its_sentence(token)
        asked = (
            token.text == "?"
            and bool(kept)
            and (kept[-1].text in DASHES or _is_another_sentences(kept[-1], token))
        )
        if more_follows:
            token = _without_its_stop(token)
        if not (ending and more_follows) or asked or _ends_an_abbreviation(token):
            following = next((t for t in reversed(kept) if not t.is_separator), None)
            if ending and following and following.is_stop and not following.follows(token):
                continue
            kept.append(token)
        more_follows |= not token.is_mark
    return kept[::-1]


def _is_another_sentences(token: Token, stop: Token) -> bool:
    """With no joint before it, so that the question is left as a sentence of its own."""
    if token.is_separator or not (token.origin and stop.origin):
        return False
    return token.origin.source > stop.origin.source


def _ends_an_abbreviation(stop: Token) -> bool:
    """The stop of a final "Sr." does two jobs, and one of them goes on."""
    if not stop.origin or stop.text != "." or not stop.origin.word.index:
        return False
    before = stop.origin.sentence.words[stop.origin.word.index - 1]
    return before.text in ABBREVIATIONS and before.text not in _ALSO_WORDS


def _without_its_stop(token: Token) -> Token:
    """The parser takes the end of "cost £4m." for an abbreviation."""
    origin = token.origin
    if not origin or token.quote is not Quote.OUTSIDE or not _is_an_amount_with_the_stop(origin):
        return token
    word = replace(origin.word, end=origin.word.end - 1, text=token.text[:-1])
    return replace(token, text=word.text, origin=replace(origin, word=word))


def _is_an_amount_with_the_stop(origin: Origin) -> bool:
    sentence = origin.sentence
    return (
        origin.word is sentence.words[-1]
        and bool(_AMOUNT_AND_STOP.search(sentence.text[: origin.word.end]))
        and len(origin.word.text) > 1
    )


def _without_stray_separators(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    for token in tokens:
        previous = kept[-1] if kept else None
        if previous and token.follows(previous):
            kept.append(token)
        elif (
            token.text == ","
            and token.origin
            and previous
            and not previous.origin
            and not previous.is_mark
            and not _opens_a_parenthesis(token.origin)
        ):
            continue  # the comma of "But," goes with it
        elif token.is_separator and previous and previous.is_separator:
            kept[-1] = max(previous, token, key=lambda mark: _STRENGTH.get(mark.text, 1))
        elif token.is_separator and (
            not previous
            or previous.text in _OPENERS
            or (token.text == "," and previous.is_stop and not _ends_an_abbreviation(previous))
        ):
            continue
        elif (
            previous
            and previous.is_separator
            and (token.is_stop or token.text in _CLOSERS or _closes_a_list(previous, token))
        ):
            kept[-1] = token
        else:
            kept.append(token)
    while len(kept) > 1 and kept[-1].is_separator:
        kept.pop()
    return kept


def _opens_a_parenthesis(comma: Origin) -> bool:
    """The first comma of "But, she says, …"."""
    sentence = comma.sentence
    return any(
        word.label == "parataxis" and sentence.phrase(word)[0].index == comma.word.index + 1
        for word in sentence.words
    )


def _closes_a_list(comma: Token, token: Token) -> bool:
    """The "and" of "A, B and C" takes the comma's place when it moves up to "A and B"."""
    before, word = comma.origin, token.origin
    if not before or not word or word.word.label != "cc" or comma.text != ",":
        return False
    item = word.sentence.parent(word.word)
    return (
        before.source == word.source
        and item.label == "conj"
        and word.sentence.phrase(item)[0].index == before.word.index + 1
    )


def _with_one_stop(tokens: list[Token]) -> list[Token]:
    last = next(
        (t for t in reversed(tokens) if t.quote is not Quote.CLOSES and t.text not in _ENDINGS),
        tokens[-1],
    )
    if (
        last.is_stop
        and len(tokens) > 1
        and last is tokens[-1]
        and last.text == "."
        and tokens[-2].text.endswith((".", "!"))
        and not last.follows(tokens[-2])
    ):
        return tokens[:-1]  # "p.m." ends the sentence by itself
    stopped = last.is_stop or (last.text.endswith((".", "!")) and tokens[-1].text not in _CLOSERS)
    return tokens if stopped else [*tokens, Token(".")]


def _beside_quotation_marks(tokens: list[Token], marks_go_inside: bool) -> list[Token]:
    placed: list[Token] = []
    for token in tokens:
        closing = placed[-1] if len(placed) > 1 and placed[-1].quote is Quote.CLOSES else None
        if not closing or token.text not in {",", "."} or token.follows(closing):
            placed.append(token)
        elif placed[-2].is_stop or placed[-2].text == ",":
            continue
        elif marks_go_inside:
            placed.insert(-1, replace(token, quote=Quote.INSIDE))
        else:
            placed.append(token)
    return placed


def _source_gap(token: Token) -> str:
    assert token.origin
    sentence, word = token.origin.sentence, token.origin.word
    return sentence.text[sentence.words[word.index - 1].end : word.start] if word.index else " "


def _gap(left: Token, right: Token) -> str:
    if right.follows(left):
        gap = _source_gap(right)
        return " " if "\n" in gap or "\r" in gap else gap
    if right.is_citation:
        return " " if _source_gap(right) else ""
    for token in (left, right):
        if token.text in DASHES and token.origin and not _source_gap(token):
            return ""
    clitic = right.text[0] in "'’" and (not right.origin or right.origin.word.tag == "POS")
    closes = (
        right.is_stop
        or right.text in {",", ";", ":", *_CLOSERS}
        or right.quote is Quote.CLOSES
        or clitic
    )
    return "" if closes or left.text in _OPENERS or left.quote is Quote.OPENS else " "


def _span(token: Token) -> Span | None:
    origin = token.origin
    return Span(origin.source, origin.word.start, origin.word.end) if origin else None
