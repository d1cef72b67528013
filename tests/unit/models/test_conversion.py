"""Reading a checkpoint's weights, and merging an adapter into them."""

import io
import pickle
import zipfile
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

from copyfuse.models.conversion.spacy_pipeline import _Unpickler
from copyfuse.models.conversion.tensors import adapted, quantise

# As torch.save writes {"w": a 2 by 2 tensor that starts at item 1 of storage "0"}, in protocol 0.
SAVED = (
    b"ccollections\nOrderedDict\n(tRVw\nctorch._utils\n_rebuild_tensor_v2\n"
    b"((Vstorage\nctorch\nFloatStorage\nV0\nVcpu\nI5\ntQI1\n(I2\nI2\nt(I2\nI1\nttRs."
)


def unpickled(pickled):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("archive/data.pkl", pickled)
        archive.writestr("archive/data/0", np.arange(5, dtype="<f4").tobytes())
    return _Unpickler(zipfile.ZipFile(file)).load()


def test_pytorchs_weights_are_read_without_pytorch():
    assert unpickled(SAVED)["w"]().tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize("other", [Fraction(1, 2), len, np.zeros(1)])
def test_no_other_class_or_function_is_unpickled(other):
    with pytest.raises(pickle.UnpicklingError, match="no need of"):
        unpickled(pickle.dumps({"w": other}))


def test_an_adapter_changes_its_own_layers_as_lora_would():
    chance = np.random.default_rng(0)
    shapes = {"q.weight": (3, 5), "q.bias": (3,), "k.weight": (3, 5)}
    weights = {name: chance.normal(size=shape).astype("f4") for name, shape in shapes.items()}
    before = weights["q.weight"].copy()
    down, up = (chance.normal(size=shape).astype("f2") for shape in [(2, 5), (3, 2)])
    read = adapted(weights.get, {"q.lora_A.default.weight": down, "q.lora_B.default.weight": up})

    given = chance.normal(size=5)
    assert read("q.weight") @ given == pytest.approx(before @ given + up @ (down @ given), abs=1e-5)
    assert np.array_equal(weights["q.weight"], before)
    assert all(read(name) is weights[name] for name in ("q.bias", "k.weight"))


def test_quantised_weights_are_close_and_cannot_overflow():
    matrix = np.random.default_rng(0).normal(size=(4, 50)) * [[1], [100], [0.01], [0]]
    quantise(layer := SimpleNamespace(), matrix)
    scale = layer.weight_scale[:, None]
    assert np.abs(layer.weight).max() == 63
    assert (np.abs(layer.weight / scale - matrix) <= 0.501 / scale).all()
