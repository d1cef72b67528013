"""A desk's rulings on points of style. What it leaves open, each story settles for itself."""

from dataclasses import dataclass

from copyfuse.errors import CopyfuseError
from copyfuse.text.tokens import has_words

# Each point, as the editor knows it, and what a sheet may say of it.
POINTS = {
    "spelling": ("Spelling", ("British", "American")),
    "quotation_marks": ("Quotation marks", ("double", "single")),
    "quotation_shape": ("Shape of quotation marks", ("curly", "straight")),
    "comma_after_quotation": ("Comma after quoted words", ("inside", "outside")),
    "serial_comma": ("Serial comma", ("yes", "no")),
    "percent": ("Percentages", ("%", "per cent", "percent")),
}
MOST_ENTRIES = 20_000
LONGEST_ENTRY = 200


@dataclass(frozen=True, slots=True)
class JointStyle:
    """The part of a sheet that bears on what the engine writes. None follows the sources."""

    marks_go_inside: bool | None = None
    serial_comma: bool | None = None


@dataclass(frozen=True, slots=True)
class StyleSheet:
    spelling: str = ""
    quotation_marks: str = ""
    quotation_shape: str = ""
    comma_after_quotation: str = ""
    serial_comma: str = ""
    percent: str = ""
    preferred: tuple[tuple[str, str], ...] = ()  # the words to avoid, and those to write instead
    banned: tuple[tuple[str, str], ...] = ()  # the words, and the reason or ""
    accepted: tuple[str, ...] = ()  # spellings that the dictionary lacks

    def __post_init__(self) -> None:
        for point, (title, options) in POINTS.items():
            if (value := getattr(self, point)) not in ("", *options):
                raise CopyfuseError(
                    f"{title} cannot be “{str(value)[:40]}”. Choose from: {', '.join(options)}."
                )
        if len(self.preferred) + len(self.banned) + len(self.accepted) > MOST_ENTRIES:
            raise CopyfuseError(f"A style sheet lists at most {MOST_ENTRIES:,} words.")
        for words, other in (*self.preferred, *self.banned, *((w, "") for w in self.accepted)):
            _check_entry(words, other)
        for words, instead in self.preferred:
            if not instead:
                raise CopyfuseError(f"Say what to write for “{words}”, as in: {words} = …")

    @property
    def joints(self) -> JointStyle:
        answers = {"inside": True, "yes": True, "outside": False, "no": False}
        return JointStyle(answers.get(self.comma_after_quotation), answers.get(self.serial_comma))


def _check_entry(words: str, other: str) -> None:
    """Whatever passes can be written as one line of a sheet's file, and read back."""
    for text in (words, other):
        if len(text) > LONGEST_ENTRY or text != " ".join(text.split()) or not text.isprintable():
            raise CopyfuseError(
                f"{text[:40]!r} is not one line of at most {LONGEST_ENTRY} characters."
            )
    if not has_words(words) or words[0] in "#[" or "=" in words:
        raise CopyfuseError(
            f"“{words}” cannot be listed. Give words, with no “=” in them and no “#” or “[” first."
        )


NO_SHEET = StyleSheet()
AS_THE_SOURCES = JointStyle()
