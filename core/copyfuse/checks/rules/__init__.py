"""The rules, in three groups."""

from copyfuse.checks.rules.broken_phrase import broken_phrase
from copyfuse.checks.rules.doubled_word import doubled_word
from copyfuse.checks.rules.explained_again import explained_again
from copyfuse.checks.rules.grammar_slip import grammar_slip
from copyfuse.checks.rules.house_word import house_word
from copyfuse.checks.rules.impossible_date import impossible_date
from copyfuse.checks.rules.incomplete_sentence import incomplete_sentence
from copyfuse.checks.rules.known_indefinite import known_indefinite
from copyfuse.checks.rules.misleading_connective import misleading_connective
from copyfuse.checks.rules.misleading_pronoun import misleading_pronoun
from copyfuse.checks.rules.missing_antecedent import missing_antecedent
from copyfuse.checks.rules.misspelling import misspelling
from copyfuse.checks.rules.name_variant import name_variant
from copyfuse.checks.rules.percent_style import percent_style
from copyfuse.checks.rules.quotation_comma import quotation_comma
from copyfuse.checks.rules.quotation_marks import quotation_marks
from copyfuse.checks.rules.quotation_shape import quotation_shape
from copyfuse.checks.rules.repeated_information import repeated_information
from copyfuse.checks.rules.serial_comma import serial_comma
from copyfuse.checks.rules.spelling_style import spelling_style
from copyfuse.checks.rules.stray_dateline import stray_dateline
from copyfuse.checks.rules.unclosed_mark import unclosed_mark
from copyfuse.checks.rules.unexplained_acronym import unexplained_acronym
from copyfuse.checks.rules.unexplained_name import unexplained_name
from copyfuse.checks.rules.unknown_definite import unknown_definite
from copyfuse.checks.rules.unrelated_neighbours import unrelated_neighbours
from copyfuse.checks.rules.verb_agreement import verb_agreement
from copyfuse.checks.rules.wrong_article import wrong_article
from copyfuse.checks.rules.wrong_word import wrong_word

# What an edit can break, after the classes of fault in LVQSumm (Friedrich et al.).
OF_SENSE = (
    unexplained_name,
    explained_again,
    unknown_definite,
    known_indefinite,
    missing_antecedent,
    misleading_pronoun,
    unexplained_acronym,
    incomplete_sentence,
    stray_dateline,
    doubled_word,
    wrong_article,
    verb_agreement,
    broken_phrase,
    unclosed_mark,
    repeated_information,
    unrelated_neighbours,
    misleading_connective,
)
# What a writer mistypes. The engine only copies words, so its edits need not be read for these.
OF_SLIPS = (impossible_date, misspelling, wrong_word, grammar_slip)
# What is wrong only beside the style sheet, or the rest of the story.
OF_STYLE = (
    name_variant,
    spelling_style,
    quotation_marks,
    quotation_shape,
    quotation_comma,
    serial_comma,
    percent_style,
    house_word,
)
RULES = (*OF_SENSE, *OF_SLIPS, *OF_STYLE)
# One slip can trip several of these. The first has the best account of it.
ABOUT_A_WORD = tuple(
    rule.name
    for rule in (
        name_variant,
        house_word,
        doubled_word,
        misspelling,
        wrong_article,
        verb_agreement,
        wrong_word,
        grammar_slip,
        broken_phrase,
    )
)
TITLES = {rule.name: rule.title for rule in RULES}
# What these miss in one passage may have been introduced long before it.
ABOUT_FIRST_MENTIONS = {unexplained_name.name, unexplained_acronym.name, unknown_definite.name}
