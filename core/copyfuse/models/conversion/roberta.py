"""Convert a RoBERTa encoder: the critic's, or the one inside the parser."""

import json
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec
from ctranslate2.specs.common_spec import EmbeddingsMerge
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from copyfuse.models.conversion.tensors import Read, adapted, quantise, read_tensor, save
from copyfuse.models.encoder import HEADS_FILE
from copyfuse.progress import Progress

_ATTENTION_HEADS, _EPSILON = 12, 1e-5
_FIRST_POSITION = 2  # RoBERTa numbers its positions from just after the padding token


def convert_critic(checkpoint: Path, adapter: Path, folder: Path, progress: Progress) -> None:
    learned = {name: weight.astype(np.float32) for name, weight in load_file(adapter).items()}
    read, layers = _opened(checkpoint)
    step = partial(progress, "Preparing the critic")
    tokenizer = checkpoint / "tokenizer.json"
    convert(adapted(read, learned), layers, tokenizer, folder, step, learned["parts.weight"])
    heads = {n.removeprefix("heads."): w for n, w in learned.items() if n.startswith("heads.")}
    save_file(heads, folder / HEADS_FILE)


def convert(
    read: Read,
    layers: int,
    tokenizer: Path,
    folder: Path,
    step: Callable[[int, int], None],
    token_types: NDArray[Any] | None = None,
) -> None:
    """`read` takes the names that Hugging Face gives to the weights."""
    encoder = TransformerEncoderSpec(
        layers,
        _ATTENTION_HEADS,
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=1 if token_types is None else 2,
        embeddings_merge=EmbeddingsMerge.ADD,
    )
    _fill(encoder, read, step)
    if token_types is not None:
        encoder.embeddings[1].weight = token_types
    spec = TransformerEncoderModelSpec(encoder)
    pieces = Tokenizer.from_file(str(tokenizer))
    spec.register_vocabulary([pieces.id_to_token(n) for n in range(pieces.get_vocab_size())])
    spec.config.layer_norm_epsilon = _EPSILON
    save(spec, folder)
    shutil.copy(tokenizer, folder)


def _opened(checkpoint: Path) -> tuple[Read, int]:
    config = json.loads((checkpoint / "config.json").read_text(encoding="utf-8"))
    weights = checkpoint / "model.safetensors"
    return lambda name: read_tensor(weights, f"roberta.{name}"), config["num_hidden_layers"]


def _fill(encoder: Any, read: Read, step: Callable[[int, int], None]) -> None:
    def norm(layer: Any, name: str) -> None:
        layer.gamma, layer.beta = read(f"{name}.LayerNorm.weight"), read(f"{name}.LayerNorm.bias")

    def linear(layer: Any, *names: str) -> None:
        quantise(layer, np.concatenate([read(f"{name}.weight") for name in names]))
        layer.bias = np.concatenate([read(f"{name}.bias") for name in names])

    encoder.scale_embeddings = False
    quantise(encoder.embeddings[0], read("embeddings.word_embeddings.weight"))
    positions = read("embeddings.position_embeddings.weight")[_FIRST_POSITION:]
    its_one_type = read("embeddings.token_type_embeddings.weight")
    encoder.position_encodings.encodings = positions + its_one_type
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        name, attention = f"encoder.layer.{number}", layer.self_attention
        linear(
            attention.linear[0],
            *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")),
        )
        linear(attention.linear[1], f"{name}.attention.output.dense")
        norm(attention.layer_norm, f"{name}.attention.output")
        linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{name}.output.dense")
        norm(layer.ffn.layer_norm, f"{name}.output")
        step(number + 1, len(encoder.layer))
