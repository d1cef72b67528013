"""Turn a RoBERTa classifier into an int8 CTranslate2 encoder and a small head, without PyTorch."""

import json
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec
from numpy.typing import NDArray
from safetensors.numpy import save_file
from tokenizers import Tokenizer

from copyfuse.models.conversion import quantise, read_tensor
from copyfuse.models.entailment import HEAD_FILE
from copyfuse.progress import Progress

_HEAD = ("dense.weight", "dense.bias", "out_proj.weight", "out_proj.bias")


def convert(checkpoint: Path, folder: Path, progress: Progress) -> None:
    config = json.loads((checkpoint / "config.json").read_text(encoding="utf-8"))
    read = partial(read_tensor, checkpoint / "model.safetensors")
    encoder = TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
    )
    _fill_encoder(encoder, lambda name: read(f"roberta.{name}"), config["pad_token_id"], progress)

    spec = TransformerEncoderModelSpec(encoder)
    tokenizer = Tokenizer.from_file(str(checkpoint / "tokenizer.json"))
    spec.register_vocabulary([tokenizer.id_to_token(n) for n in range(config["vocab_size"])])
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    spec.validate()
    folder.mkdir()
    spec.save(str(folder))
    save_file({name: read(f"classifier.{name}") for name in _HEAD}, folder / HEAD_FILE)
    shutil.copy(checkpoint / "tokenizer.json", folder)


def _fill_encoder(
    encoder: Any, read: Callable[[str], NDArray[Any]], padding: int, progress: Progress
) -> None:
    def norm(layer: Any, name: str) -> None:
        layer.gamma, layer.beta = read(f"{name}.LayerNorm.weight"), read(f"{name}.LayerNorm.bias")

    def linear(layer: Any, *names: str) -> None:
        quantise(layer, np.concatenate([read(f"{name}.weight") for name in names]))
        layer.bias = np.concatenate([read(f"{name}.bias") for name in names])

    encoder.scale_embeddings = False
    quantise(encoder.embeddings[0], read("embeddings.word_embeddings.weight"))
    # RoBERTa numbers its positions from just after the padding token, and has one token type.
    positions = read("embeddings.position_embeddings.weight")[padding + 1 :]
    encoder.position_encodings.encodings = positions + read(
        "embeddings.token_type_embeddings.weight"
    )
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
        progress("Preparing the meaning checker", number + 1, len(encoder.layer))
