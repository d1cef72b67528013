from concurrent.futures import ThreadPoolExecutor

import pytest

from copyfuse.errors import CopyfuseError
from copyfuse.models import language_model as module
from copyfuse.models.language_model import LanguageModel

TEXTS = [
    "The mayor resigned on Monday.",
    "Resigned mayor the Monday on.",
    "The mayor, who had led the city for nine years, resigned on Monday.",
    "The mayor resigned.",
]


def test_english_beats_the_same_words_shuffled(language_model):
    good, bad = language_model.log_probabilities(TEXTS[:2])
    assert bad + 15 < good < 0


def test_a_score_is_the_same_in_any_company_and_on_any_thread(language_model, monkeypatch):
    monkeypatch.setattr(module, "_WINDOWS_REMEMBERED", 0)
    language_model.log_probabilities([])  # forgets everything
    together = language_model.log_probabilities(TEXTS)
    with ThreadPoolExecutor(4) as pool:
        alone = pool.map(lambda text: language_model.log_probabilities([text])[0], TEXTS)
    assert list(alone) == together


def test_context_helps_and_is_not_itself_scored(language_model):
    context = "Zyx Qwerton spoke. Zyx Qwerton left."
    (cold,) = language_model.log_probabilities(["Zyx Qwerton won."])
    (warm,) = language_model.log_probabilities(["Zyx Qwerton won."], context)
    assert warm > cold + 15


@pytest.mark.parametrize("context", ["", "It rained."])
@pytest.mark.parametrize("text", ["", "Café 😀 <|endoftext|> \ud800 ends.", " led by a space"])
def test_tokens_cover_the_text_and_add_up(language_model, text, context):
    tokens = language_model.token_log_probabilities(text, context)
    assert {place for start, end, _ in tokens for place in range(start, end)} == {*range(len(text))}
    total = sum(score for *_, score in tokens)
    assert [total] == pytest.approx(language_model.log_probabilities([text], context))


def test_a_text_longer_than_one_window_is_scored_to_its_end(language_model):
    text = "one two three four " * 70 + "giraffe"
    tokens = language_model.token_log_probabilities(text)
    assert tokens[-1][1] == len(text)
    assert min(score for *_, score in tokens[200:280]) > -1
    assert tokens[280][2] < -8


def test_a_missing_model_says_how_to_get_another(tmp_path):
    with pytest.raises(CopyfuseError, match="copyfuse models --again"):
        LanguageModel(tmp_path).log_probabilities(["It rained."])
