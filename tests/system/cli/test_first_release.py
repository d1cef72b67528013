"""Every command, option and name that the manual of 0.1.0 showed is still there."""

import pkgutil
from inspect import signature

import click
import pytest

from copyfuse.checks.rules import RULES
from copyfuse.cli import commands

COMMANDS = {
    "": "--version",
    "fuse": "--batch --common --jobs --json --max-words --profile",
    "shorten": """--batch --focus --jobs --json --max-chars --max-words --profile --reorder --story
        --method=joint --method=rules --method=sequence --method=tree""",
    "tighten": """--all --author --clean --max-words --output -o --profile --replace --report
        --to=docx --to=md --to=txt""",
    "combine": """--common --date --focus --json --keep-off-topic --max-words --output -o --profile
        --order=chronological --order=majority --order=cohesive""",
    "check": "--batch --ignore --jobs --json --scores",
    "mine": "--edited --original --output -o --review",
    **{f"profile {each}": "" for each in ("train", "learn", "list", "show", "use")},
    "profile export": "",
    "profile import": "--name",
    "profile rename": "",
    "profile reset": "--yes",
    "profile delete": "--yes",
    "select learn": """--id-column --output -o --recall --text-column --texts
        --level=exact --level=class --level=conditional --decimal=point --decimal=comma""",
    "select rules": "--off --on",
    "select apply": "--id --json --decimal=point --decimal=comma",
    "models": "--again",
    "train": """--output -o
        --only=coreference --only=fusion --only=compression --only=quality --only=themes""",
}
# With the arguments that it gave by name.
NAMES = {
    "fuse": "max_words common profile pins forbids keep cut",
    "shorten": "max_words max_chars focus story method reorder profile pins forbids keep cut",
    "combine": "max_words order common focus keep_off_topic profile progress arrangement",
    "Report": "name text date time",
    "Span": "",
    "ArcKey.merge": "",
    "CopyfuseError": "",
    "checks.checker.Checker.compare": "",
    "engine.load_engine": "",
    "formats.documents.document_from_text": "",
    "formats.documents.load_document": "strict",
    "formats.documents.read_document": "",
    "formats.documents.read_revisions": "",
    "formats.export.export_document": "author skip_refused",
    "formats.export.RefusedEditsError": "",
    "formats.pasted.text_from_html": "",
    "formats.report.html_report": "",
    "learning.house.daily.learn": "",
    "learning.house.daily.study": "",
    "learning.house.examples.read_pairs": "",
    "learning.house.lessons.Example": "",
    "learning.house.profile.Profile": "",
    "learning.house.shelf.Shelf": "",
    "learning.house.tastes.Task.FUSION": "",
    "learning.house.training.train": "",
    "learning.mining.archive.mine_archive": "",
    "learning.mining.review.Review.answered": "",
    "learning.mining.review.load_review": "",
    "learning.mining.review.save_review": "",
    "learning.mining.stories.mine_story": "",
    "reports.arrangement.move_sentence": "",
    **{
        f"reports.arrangement.{verb}": ""
        for verb in ("split_theme", "join_themes", "drop_theme", "include_theme", "pin_theme")
    },
    "reports.arrangement.release_theme": "",
    "reports.arrangement.steer_theme": "",
    "reports.combiner.Combiner": "",
    "selection.drafts.keep_ranges": "",
    "selection.drafts.missing_facts": "",
    "selection.drafts.pick_record": "",
    "selection.learning.learn_rules": "",
    "selection.reading.read_archive": "id_column",
    "selection.reading.read_records": "",
    "suggestions.analyser.Analyser.steps": "",
    "suggestions.analyser.Analyser.suggestions": "",
    "suggestions.story_cut.cut_story": "",
    "suggestions.suggestion.apply_suggestions": "",
    "text.blocks.find_blocks": "",
    "text.editing.follow_edits": "",
    "text.editing.why_unwritable": "",
}
RULES_TO_IGNORE = """broken_phrase doubled_word explained_again incomplete_sentence known_indefinite
    misleading_connective misleading_pronoun missing_antecedent repeated_information stray_dateline
    unclosed_mark unexplained_acronym unexplained_name unknown_definite unrelated_neighbours
    verb_agreement wrong_article"""


@pytest.mark.parametrize("name", COMMANDS)
def test_commands_and_options(name):
    command = commands
    for word in name.split():
        command = command.commands[word]
    offered = set()
    for option in command.params:
        choices = option.type.choices if isinstance(option.type, click.Choice) else ()
        offered |= {*option.opts, *(f"{option.opts[-1]}={choice}" for choice in choices)}
    assert set(COMMANDS[name].split()) - offered == set()


@pytest.mark.parametrize("name", NAMES)
def test_names_and_their_arguments(name):
    found = pkgutil.resolve_name(f"copyfuse.{name}")
    if arguments := NAMES[name].split():
        signature(found).bind_partial(**dict.fromkeys(arguments))


def test_the_names_of_the_checks():
    assert set(RULES_TO_IGNORE.split()) - {rule.name for rule in RULES} == set()
