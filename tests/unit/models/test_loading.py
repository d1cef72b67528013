"""Models load when they are used, and give the same answer however the work is shared out."""

import numpy as np
import pytest

from copyfuse.errors import CopyfuseError
from copyfuse.models import download
from copyfuse.models.critic import Critic
from copyfuse.models.drafter import Drafter
from copyfuse.models.encoder import Encoder
from copyfuse.models.notation import Task, request


def test_a_damaged_model_is_reported_each_time_that_it_is_needed(tmp_path):
    critic, drafter = Critic(tmp_path), Drafter(tmp_path)
    for _ in range(2):
        with pytest.raises(CopyfuseError, match=r"The critic in .*copyfuse models --again"):
            critic.judge(("It rained hard.",), ["It rained."])
        with pytest.raises(CopyfuseError, match=r"The drafter in .*copyfuse models --again"):
            drafter.draft(request(Task.JOIN, ("It rained.", "It snowed.")))


def test_a_sequence_is_encoded_alike_in_any_batch():
    encoder = Encoder(download.CRITIC.location(), "critic")
    sequences = [list(range(100, 100 + length)) for length in (70, 33, 90, 51, 64)]
    for together, sequence in zip(encoder.states(sequences), sequences, strict=True):
        assert np.array_equal(together, encoder.states([sequence])[0])
