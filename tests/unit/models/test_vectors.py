import numpy as np
import pytest
import spacy

from copyfuse.errors import CopyfuseError
from copyfuse.models.vectors import WordVectors, extract


def test_a_pipelines_table_is_read_back_at_unit_length(tmp_path):
    vocab = spacy.vocab.Vocab()
    for word, vector in {"boat": [3, 4], "ship": [0, 2], "nil": [0, 0]}.items():
        vocab.set_vector(word, np.array(vector, np.float32))
    vocab.to_disk(tmp_path / "vocab")
    extract(tmp_path / "vocab", tmp_path / "table")
    vectors = WordVectors(tmp_path / "table")
    assert [*vectors.of("boat"), *vectors.of("ship")] == pytest.approx([0.6, 0.8, 0, 1])
    assert all(vectors.of(word) is None for word in ["nil", "", "\ud800", *"abcdefghij"])


def test_words_that_are_alike_lie_near(engine):
    big, large, gravel = map(engine.vectors.of, ["big", "large", "gravel"])
    assert big @ large > big @ gravel + 0.2


def test_a_missing_table_says_how_to_get_another(tmp_path):
    with pytest.raises(CopyfuseError, match="copyfuse models --again"):
        WordVectors(tmp_path)
