from lxml import html

from copyfuse.formats.report import ReportedEdit, html_report
from copyfuse.text.span import Span
from copyfuse.text.wording import Piece, Wording

SOURCES = ["<b>Ann</b> quit.", "She left."]
WORDING = Wording(
    (
        Piece("<b>Ann</b>", Span(0, 0, 10), ""),
        Piece("quit", Span(0, 11, 15)),
        Piece("and"),
        Piece("left", Span(1, 4, 8)),
        Piece(".", Span(1, 8, 9), ""),
    )
)


def page():
    before, after = (f"Top & tail\n\n{text}" for text in (" ".join(SOURCES), WORDING.text))
    title = "</title><script>x</script>"
    return html.fromstring(html_report(before, after, [ReportedEdit(SOURCES, WORDING)], title))


def texts(path):
    return [element.text_content() for element in page().xpath(path)]


def test_the_story_is_shown_before_and_after_paragraph_by_paragraph():
    assert texts("//td") == ["Top & tail", "Top & tail", " ".join(SOURCES), WORDING.text]
    assert (texts("//td/del"), texts("//td/ins")) == ([". She"], ["and"])


def test_each_word_links_to_its_source():
    report = page()
    for word in (links := report.xpath("//p[@class='result']/a")):
        assert report.get_element_by_id(word.get("href")[1:]).text == word.text
    assert len(links) == 4
    assert (texts("//p[@class='result']/ins"), texts("//li/del")) == (["and"], [".", "She"])
    assert texts("//li") == SOURCES


def test_text_stays_text_and_nothing_is_fetched():
    assert not page().xpath(
        "//script | //b | //link | //*[@src] | //a[not(starts-with(@href, '#'))]"
    )
    assert texts("//h1") == ["</title><script>x</script>"]
