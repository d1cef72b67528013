"""A sentence that tells the reader what an earlier one did."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator

from copyfuse.checks.finding import FuseSentences, Replacement
from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, check

_LEAST_WORDS = 4
_SHARE = 0.65
# Each word is traced only to its latest uses, so that a long story stays linear.
_USES = 30
_ROLES = {"nsubj": "nsubj", "nsubjpass": "dobj", "dobj": "dobj", "neg": "neg", "poss": "poss"}


@check(
    "Repeated information",
    flags=[
        "The ferry sank off Harwich on Monday. Nobody died. The ferry sank off Harwich on Monday.",
        "A fire destroyed a paper mill in Kent. The Kent paper mill was destroyed by fire.",
        "Nobody died. The ferry sank. Nobody died.",
    ],
    passes=[
        "The ferry sank off Harwich on Monday. The ferry was raised on Friday.",
        "Ann Roe pleaded not guilty to fraud. Her brother also pleaded not guilty to fraud.",
        "Ann Roe sued Tom Lee in May. Tom Lee sued Ann Roe in May.",
        "Sales of new cars rose 4% in March. Sales of new cars fell 9% in April.",
    ],
)
def repeated_information(story: Reading) -> Iterator[Fault]:
    verbatim: dict[tuple[str, ...], CheckedSentence] = {}
    uses: defaultdict[str, deque[CheckedSentence]] = defaultdict(lambda: deque(maxlen=_USES))
    for line in story.lines:
        content = line.content
        about = " ".join(sorted(content))
        wording = tuple(word.norm for word in line.words)
        if verbatim.setdefault(wording, line) is not line and len(wording) > 1:
            before = story.lines[line.number - 1]
            start = line.start if line.after_break else before.place[1]
            message = "This sentence has already appeared, word for word."
            yield Fault(line.place, message, about, _deletion(story, line, start))
        elif len(content) >= _LEAST_WORDS:
            shared = Counter(earlier for word in sorted(content) for earlier in uses[word])
            for earlier, _ in shared.most_common(2):
                if _retells(story, earlier, line):
                    opening = " ".join(earlier.text.split()[:6])
                    message = f"This repeats much of “{opening}…”. Fuse the two or cut one."
                    fix = FuseSentences(earlier.place, line.place)
                    yield Fault(line.place, message, about, fix)
                    break
        for word in content:
            uses[word].append(line)


def _deletion(story: Reading, line: CheckedSentence, previous_end: int) -> Replacement:
    """The sentence and the space on one side of it, keeping any paragraph break."""
    following = story.lines[line.number + 1 : line.number + 2]
    if following and following[0].paragraph == line.paragraph:
        return Replacement(line.start, following[0].start, "")
    return Replacement(previous_end, line.place[1], "")


def _retells(story: Reading, earlier: CheckedSentence, later: CheckedSentence) -> bool:
    """The story's reading decides, unless the one only rearranges the other."""
    old, new = earlier.content, later.content
    if len(old & new) < max(_LEAST_WORDS, _SHARE * len(new)):
        return False
    if old == new and _roles(earlier) == _roles(later):
        return True
    return story.ties.repeats(later.number, earlier.number)


def _roles(line: CheckedSentence) -> set[tuple[str, str]]:
    """Who did what to whom, in either voice, and whether it is denied."""
    sentence = line.sentence
    return {
        (role, word.lemma)
        for word in line.words
        if (role := "nsubj" if sentence.parent(word).label == "agent" else _ROLES.get(word.label))
    }
