"""What a check reports. Places are code points of the whole story."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Replacement:
    """Put `text` in place of `start` up to `end`. Empty text deletes."""

    start: int
    end: int
    text: str

    def applied_to(self, story: str) -> str:
        return story[: self.start] + self.text + story[self.end :]


@dataclass(frozen=True, slots=True)
class FuseSentences:
    """Offer to fuse the sentences at these two ranges."""

    first: tuple[int, int]
    second: tuple[int, int]


Fix = Replacement | FuseSentences


@dataclass(frozen=True, slots=True)
class Finding:
    """`identity` stays the same while the fault does, wherever edits move it. It holds none of
    the story's words, so it can be stored anywhere to remember a dismissal."""

    rule: str
    start: int
    end: int
    message: str
    identity: str
    fix: Fix | None = None
    other_fixes: tuple[str, ...] = ()  # less likely texts for the same Replacement
    is_faint: bool = False  # too often wrong about sound copy to report, unless an edit brings it
