"""Superscripts and subscripts as characters of their own. Flattened, 10⁶ would read 106."""

import re
from enum import Enum

_WORD = re.compile(r"[^\W\d_]{2}")


class Script(Enum):
    """The figures, then the letters, that Unicode has in that position."""

    BASELINE = ("", "", "", "")
    RAISED = (
        "0123456789+-−–=()",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾",
        "abcdefghijklmnoprstuvwxyz",
        "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
    )
    LOWERED = ("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎", "aehijklmnoprstuvx", "ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")

    def __init__(self, figures: str, set_figures: str, letters: str, set_letters: str) -> None:
        self._digits = str.maketrans(figures[:10], set_figures[:10])
        self._all = str.maketrans(figures + letters, set_figures + set_letters)

    def spell(self, text: str) -> str:
        """Character for character. Words, such as the "th" of "4th", mean the same on the line."""
        if self is Script.BASELINE:
            return text
        return text.translate(self._digits if _WORD.search(text) else self._all)
