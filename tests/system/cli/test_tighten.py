import zipfile
from dataclasses import replace

import pytest

import word_files as w
from copyfuse.formats.documents import document_from_text, read_document, read_revisions
from copyfuse.suggestions.analyser import Analyser
from copyfuse.suggestions.suggestion import apply_suggestions
from copyfuse.text.wording import count_words
from storm_story import CHOPPY, PADDED, STORY

LOOSE = f"{CHOPPY} {PADDED}"


@pytest.fixture(scope="module")
def tight(engine):
    """What the library makes of it."""
    found = Analyser(engine).suggestions(document_from_text(LOOSE))
    text = apply_suggestions(LOOSE, [each for each in found if each.confident])
    assert "in order to" not in text
    return text


@pytest.fixture
def story(tmp_path):
    path = tmp_path / "story.txt"
    path.write_text(f"{LOOSE}\n", encoding="utf-8")
    return path


def test_word_gets_tracked_changes_by_the_author_named(copyfuse, story, tight, tmp_path):
    out = tmp_path / "out.docx"
    assert copyfuse("tighten", story, "-o", out, "--author", "Desk", "--report").status == 0
    rejected, accepted = read_revisions(read_document(out))
    assert (rejected.text.strip(), accepted.text.strip()) == (LOOSE, tight)
    assert b'author="Desk"' in zipfile.ZipFile(out).read("word/document.xml")
    assert "Where each word came from" in (tmp_path / "out.docx.html").read_text(encoding="utf-8")


def test_clean_word_has_no_changes_to_reject(copyfuse, story, tight, tmp_path):
    copyfuse("tighten", story, "-o", tmp_path / "out.docx", "--clean")
    assert read_revisions(read_document(tmp_path / "out.docx"))[0].text.strip() == tight


@pytest.mark.parametrize("how", [["--all"], ["--max-words", "5"]])
def test_a_commented_sentence_is_left_alone_with_its_comment(copyfuse, tmp_path, how):
    padded = PADDED.replace("Divers", "Faure’s divers")  # or the join would leave a weak transition
    first, rest = padded.split(" ", 1)
    (story := tmp_path / "story.docx").write_bytes(
        w.word_file(w.paragraph(CHOPPY), w.paragraph(w.commented(first), f" {rest}"))
    )
    done = copyfuse("tighten", story, "-o", tmp_path / "out.docx", "--clean", *how)
    assert "the sentences under 1 comment" in done.out + done.err
    edited = read_document(tmp_path / "out.docx")
    assert edited.text.endswith(padded) and CHOPPY not in edited.text
    assert [edited.text[thread.start : thread.end] for thread in edited.threads] == [first]


def test_all_leaves_out_an_edit_that_would_add_a_finding(copyfuse, story, monkeypatch, tmp_path):
    def checked(_finder, _story, edit, _ignoring):
        return replace(edit, confident=False, warnings=("“He” points nowhere.",))

    monkeypatch.setattr("copyfuse.suggestions.finder.Finder.checked", checked)
    done = copyfuse("tighten", story, "-o", out := tmp_path / "out.txt", "--all")
    assert "that would add a finding" in done.out
    assert out.read_bytes() == story.read_bytes()


def test_the_story_is_replaced_only_when_asked(copyfuse, story, tight):
    for out in (story, story.parent):
        refused = copyfuse("tighten", story, "-o", out)
        assert refused.status == 1 and "--replace" in refused.err
        assert story.read_text(encoding="utf-8") == f"{LOOSE}\n"
    assert copyfuse("tighten", story, "-o", story, "--replace").status == 0
    assert story.read_text(encoding="utf-8") == f"{tight}\n"


def test_a_bad_file_in_a_folder_is_reported_and_skipped(copyfuse, story, tmp_path):
    (tmp_path / "broken.docx").write_bytes(b"PK\x03\x04 and no more")
    (tmp_path / "~$story.docx").write_bytes(b"lock")
    outcome = copyfuse("tighten", tmp_path, "-o", tmp_path / "done", "--to", "md")
    assert outcome.status == 1 and "broken.docx" in outcome.err and "[2/2]" in outcome.out
    assert [path.name for path in (tmp_path / "done").iterdir()] == ["story.md"]


def test_two_stories_never_share_a_result(copyfuse, story, tmp_path):
    (tmp_path / "story.md").write_text("Other news.")
    outcome = copyfuse("tighten", tmp_path, "-o", tmp_path / "done", "--to", "docx")
    assert outcome.status == 1 and not (tmp_path / "done").exists()


def test_a_length_is_met_or_the_miss_is_an_error(copyfuse, story, tmp_path):
    story.write_text(STORY, encoding="utf-8")
    out, limit = tmp_path / "out.txt", count_words(STORY) - 14
    assert copyfuse("tighten", story, "-o", out, "--max-words", limit).status == 0
    assert limit - 5 <= count_words(out.read_text(encoding="utf-8")) <= limit
    missed = copyfuse("tighten", story, "-o", out, "--max-words", 3, "--replace")
    assert missed.status == 1 and "still too long" in missed.err
