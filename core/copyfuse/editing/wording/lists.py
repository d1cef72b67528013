"""The comma before the last item of a list that a cut has changed."""

from copyfuse.editing.wording.tokens import COMMA, Quote, Token
from copyfuse.text.series import items_joined_by


def with_serial_commas(tokens: list[Token], wanted: bool) -> list[Token]:
    """A list whose end stands as it did in the source is left alone, like all untouched text."""
    said = {(t.origin.source, t.origin.word.index) for t in tokens if t.origin}
    placed: list[Token] = []
    for token in tokens:
        origin = token.origin
        if origin and origin.word.label == "cc" and token.quote is Quote.OUTSIDE and placed[1:]:
            items = items_joined_by(origin.sentence, origin.word)
            has_comma = placed[-1].text == ","
            is_joint = not token.follows(placed[-1])
            is_joint |= has_comma and not placed[-1].follows(placed[-2])
            if is_joint and sum((origin.source, item.index) in said for item in items) > 2:
                placed[len(placed) - has_comma :] = [COMMA] * wanted
        placed.append(token)
    return placed
