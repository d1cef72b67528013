"""A Word document's comments (ECMA-376, part 1, 17.13.4), and the part that threads them.

Word 2013 added that part. It names each comment by the `paraId` of its last paragraph.
"""

from collections.abc import Iterator, Mapping

from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.parser import parse_xml

from copyfuse.formats.transcript import plain
from copyfuse.formats.word.package import Element, W
from copyfuse.formats.word.showing import signature_of
from copyfuse.text.comments import Comment, Thread

W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
W15 = "{http://schemas.microsoft.com/office/word/2012/wordml}"
THREADING = "http://schemas.microsoft.com/office/2011/relationships/commentsExtended"
MARKERS = (W + "commentRangeStart", W + "commentRangeEnd", W + "commentReference")

_CHARACTERS = {W + "tab": "\t", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}


def related_part(word_file: WordFile, relation: str) -> tuple[str, Element] | None:
    """Its name and its XML."""
    for each in word_file.part.rels.values():
        if each.reltype == relation and not each.is_external:
            return str(each.target_part.partname), parse_xml(each.target_part.blob)
    return None


def paragraph_id(comment: Element) -> str | None:
    paragraphs = list(comment.iter(W + "p"))
    return paragraphs[-1].get(W14 + "paraId") if paragraphs else None


def read_threads(word_file: WordFile, places: Mapping[str, list[int]]) -> Iterator[Thread]:
    """`places` are those of each comment's markers in the text. Others are in notes or headers."""
    if not places or (part := related_part(word_file, RELATIONSHIP_TYPE.COMMENTS)) is None:
        return
    threading = related_part(word_file, THREADING)
    entries = {entry.get(W15 + "paraId"): entry for entry in threading[1]} if threading else {}
    comments = {each.get(W + "id", ""): each for each in part[1].iterfind(W + "comment")}
    numbers = {key: number for number, each in comments.items() if (key := paragraph_id(each))}

    def setting(number: str, name: str) -> str:
        entry = entries.get(paragraph_id(comments[number]) or "")
        return "" if entry is None else entry.get(W15 + name, "")

    def first_of(number: str) -> str:
        chain = [number]
        while (parent := numbers.get(setting(chain[-1], "paraIdParent"))) and parent not in chain:
            chain.append(parent)
        return chain[-1]

    threads: dict[str, list[str]] = {}
    for number in comments:
        threads.setdefault(first_of(number), []).append(number)
    for first, members in threads.items():
        members.sort(key=lambda number: number != first)
        if own := next((places[number] for number in members if number in places), None):
            said = tuple(Comment(signature_of(comments[n]), _text(comments[n]), n) for n in members)
            yield Thread(min(own), max(own), said, setting(first, "done") in ("1", "true", "on"))


def _text(comment: Element) -> str:
    lines = ("".join(map(_words, p.iterfind(f".//{W}r/*"))) for p in comment.iter(W + "p"))
    return plain("\n".join(lines)).strip()


def _words(child: Element) -> str:
    return (child.text or "") if child.tag == W + "t" else _CHARACTERS.get(str(child.tag), "")
