"""The rules, after the classes of fault in LVQSumm (Friedrich et al.)."""

from copyfuse.checks.rules.broken_phrase import broken_phrase
from copyfuse.checks.rules.doubled_word import doubled_word
from copyfuse.checks.rules.explained_again import explained_again
from copyfuse.checks.rules.incomplete_sentence import incomplete_sentence
from copyfuse.checks.rules.known_indefinite import known_indefinite
from copyfuse.checks.rules.misleading_connective import misleading_connective
from copyfuse.checks.rules.misleading_pronoun import misleading_pronoun
from copyfuse.checks.rules.missing_antecedent import missing_antecedent
from copyfuse.checks.rules.repeated_information import repeated_information
from copyfuse.checks.rules.stray_dateline import stray_dateline
from copyfuse.checks.rules.unclosed_mark import unclosed_mark
from copyfuse.checks.rules.unexplained_acronym import unexplained_acronym
from copyfuse.checks.rules.unexplained_name import unexplained_name
from copyfuse.checks.rules.unknown_definite import unknown_definite
from copyfuse.checks.rules.unrelated_neighbours import unrelated_neighbours
from copyfuse.checks.rules.verb_agreement import verb_agreement
from copyfuse.checks.rules.wrong_article import wrong_article

RULES = (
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
TITLES = {rule.name: rule.title for rule in RULES}
# What these miss in one passage may have been introduced long before it.
ABOUT_FIRST_MENTIONS = {unexplained_name.name, unexplained_acronym.name, unknown_definite.name}
