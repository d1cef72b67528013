"""The features behind an arc's score, as a table of what each one adds."""

from collections.abc import Sequence
from html import escape

from copyfuse_gui.sentence.feature_names import feature_name
from copyfuse_gui.widgets.theme import colours

Term = tuple[str, float, float]  # a feature's name, value and weight


def score_table(score: float, terms: Sequence[Term], shown: int) -> str:
    """The terms after the first `shown` are added up in one row."""
    rows = [("<b>Score</b>", f"<b>{_signed(score)}</b>")]
    for name, value, weight in terms[:shown]:
        product = f" ({value:.3g} × {weight:.2f})".replace("-", "−") if value != 1 else ""
        # The product is never broken over two lines.
        product = product[:1] + product[1:].replace(" ", "&nbsp;")
        rows.append((escape(feature_name(name)) + _muted(product), _signed(value * weight)))
    if rest := terms[shown:]:
        total = sum(value * weight for _, value, weight in rest)
        rows.append((_muted(f"{len(rest)} smaller features"), _muted(_signed(total))))
    cells = "".join(
        f'<tr><td>{name}</td><td align="right" style="padding-bottom:2px">&nbsp;{amount}</td></tr>'
        for name, amount in rows
    )
    return f'<table width="100%" cellspacing="0">{cells}</table>'


def _signed(amount: float) -> str:
    return f"{amount:+z.2f}".replace("-", "−")


def _muted(html: str) -> str:
    return f'<span style="color:{colours().muted}">{html}</span>'
