"""How often a whole story stays true and fair, on rows of data. The rows are model-written.

A row with a `share` is cut to that share of its words. Any other has its confident suggestions
applied. Retraining moves single rows, so there is a floor. `pytest -rP` lists those that fail.
"""

import json
import re
from pathlib import Path

from copyfuse.formats.documents import document_from_text
from copyfuse.suggestions.analyser import Analyser
from copyfuse.suggestions.story_cut import cut_story
from copyfuse.suggestions.suggestion import apply_suggestions

FLOOR = 0.9


def test_enough_stories_stay_true(engine):
    lines = Path(__file__).with_name("stories.jsonl").read_text("utf-8").splitlines()
    rows, analyser, failed = list(map(json.loads, lines)), Analyser(engine), 0
    for row in rows:
        story, document = row["story"], document_from_text(row["story"])
        if "share" in row:
            limit = round(row["share"] * len(story.split()))
            edits = cut_story(analyser, document, limit).suggestions
            assert edits, story
        else:
            edits = [edit for edit in analyser.suggestions(document) if edit.confident]
        text = apply_suggestions(story, edits)
        lost = [pattern for pattern in row["must"] if not re.search(pattern, text)]
        if lost or any(re.search(pattern, text) for pattern in row["must_not"]):
            failed += 1
            print(f"{row['kind']}: {story}", text, sep="\n    ")
    assert 1 - failed / len(rows) >= FLOOR
