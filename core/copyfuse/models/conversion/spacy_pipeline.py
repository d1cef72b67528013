"""Rebuild spaCy's transformer pipeline round a CTranslate2 encoder."""

import io
import pickle
import re
import shutil
import zipfile
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from numpy.typing import NDArray
from thinc.api import Config

from copyfuse.models.conversion import roberta
from copyfuse.models.spacy_encoder import COMPONENT, LISTENER
from copyfuse.progress import Progress

_LAYERS, _WIDTH = 12, 768
_LISTENERS = ("tagger", "parser", "ner")
# From Hugging Face's name for a weight to curated-transformers', in this order.
_RENAMED = {
    r"^embeddings": "embeddings.inner",
    r"^encoder\.layer": "layers",
    r"attention\.output\.dense": "mha.output",
    r"attention\.output\.LayerNorm": "attn_output_layernorm",
    r"attention\.self\.\w+": "mha.input",
    r"intermediate\.dense": "ffn.intermediate",
    r"output\.dense": "ffn.output",
    r"output\.LayerNorm": "ffn_output_layernorm",
    r"LayerNorm": "layer_norm",
}


def convert(pipeline: Path, tokenizer: Path, progress: Progress) -> None:
    """In place."""
    (shim,) = (
        s for shims in srsly.read_msgpack(pipeline / "transformer/model")["shims"] for s in shims
    )
    weights = _Unpickler(zipfile.ZipFile(io.BytesIO(srsly.msgpack_loads(shim)["state"]))).load()
    del shim
    shutil.rmtree(pipeline / "transformer")
    step = partial(progress, "Preparing the parser")
    roberta.convert(partial(_read, weights), _LAYERS, tokenizer, pipeline / "transformer", step)

    config = Config().from_disk(pipeline / "config.cfg", interpolate=False)
    config["system"]["gpu_allocator"] = None
    config["components"]["transformer"] = {"factory": COMPONENT}
    for name in _LISTENERS:
        config["components"][name]["model"]["tok2vec"] = {"@architectures": LISTENER}
        saved = srsly.read_msgpack(pipeline / name / "model")
        for node, attributes in zip(saved["nodes"], saved["attrs"], strict=True):
            if node["name"] == "last_transformer_layer_listener":
                attributes.clear()
        srsly.write_msgpack(pipeline / name / "model", saved)
    config.to_disk(pipeline / "config.cfg", interpolate=False)


def _read(weights: dict[str, Callable[[], NDArray[Any]]], name: str) -> NDArray[Any]:
    own = name
    for theirs, ours in _RENAMED.items():
        own = re.sub(theirs, ours, own)
    weight = weights[f"curated_encoder.{own}"]()
    for third, part in enumerate(("query", "key", "value")):  # saved as one matrix
        if f".{part}." in name:
            return weight[third * _WIDTH : (third + 1) * _WIDTH]
    return weight


class _Unpickler(pickle.Unpickler):
    """Reads PyTorch's saved weights as functions that give arrays, and can run no other code."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        super().__init__(io.BytesIO(archive.read("archive/data.pkl")))
        self._archive = archive

    def find_class(self, module: str, name: str) -> Any:
        allowed = {
            ("collections", "OrderedDict"): OrderedDict,
            ("torch", "FloatStorage"): np.float32,
            ("torch._utils", "_rebuild_tensor_v2"): self._tensor,
        }
        if (module, name) not in allowed:
            raise pickle.UnpicklingError(f"Saved weights have no need of {module}.{name}.")
        return allowed[module, name]

    def persistent_load(self, pid: Any) -> str:
        _storage, _type, key, _device, _size = pid
        return f"archive/data/{key}"

    def _tensor(
        self, entry: str, offset: int, shape: tuple[int, ...], *_: object
    ) -> Callable[[], NDArray[Any]]:
        return lambda: np.frombuffer(
            self._archive.read(entry), "<f4", int(np.prod(shape)), 4 * offset
        ).reshape(shape)
