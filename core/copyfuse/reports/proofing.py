"""The critic's last look at a sentence of a combined story, as it would be printed there."""

from collections.abc import Sequence

from copyfuse.reports.draft import ThemeStatus
from copyfuse.reports.layout import LaidOutSentence
from copyfuse.reports.material import Material
from copyfuse.story.seams import Doubts, doubts_about

# The doubts that are borne while other sentences are at hand, and when a fact would else go untold.
CHOOSY, LENIENT = Doubts(0.2, 0.12, 0.08), Doubts(0.93, 0.6, 0.4)
REWORDED = Doubts(0.6, 0.5, 0.3)  # for a sentence that was sound before it took in a detail
_CLOSEST = 4  # sentences, which it is likeliest to repeat


def misreading(
    material: Material, lines: Sequence[LaidOutSentence], number: int, tolerance: Doubts
) -> ThemeStatus | None:
    pick, texts = lines[number].pick, [line.prose for line in lines]
    doubts = doubts_about(material.critic, texts, number, _related(material, lines, number))
    # With all that came before it in its report, it is as clear as it ever was.
    before = tuple(line.pick.main for line in lines[:number])
    is_in_place = before == material.pool.reports[pick.main.report][: pick.main.number]
    is_mixed = any(line.pick.main.report != pick.main.report for line in lines)
    if doubts.retold >= tolerance.retold:
        return ThemeStatus.REPEATS
    if doubts.adrift >= tolerance.adrift and not (is_in_place and pick.telling.is_as_written):
        return ThemeStatus.NEEDS_CONTEXT
    return ThemeStatus.OVERTAKEN if is_mixed and doubts.overtaken >= tolerance.overtaken else None


def _related(material: Material, lines: Sequence[LaidOutSentence], number: int) -> list[int]:
    """The sentences most like it, and then those that brought in its words, the rarest first."""
    pool, told = material.pool, [line.pick.main for line in lines]
    own = told[number]
    closest = sorted(range(len(told)), key=lambda other: -pool.kinship(own, told[other]))
    words = sorted(own.terms, key=lambda word: (-pool.rarity[word], word))
    firsts = (next((n for n in range(number) if word in told[n].terms), 0) for word in words)
    return [*closest[: _CLOSEST + 1], *firsts]
