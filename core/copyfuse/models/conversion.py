"""Turn a Llama-style checkpoint into an int8 CTranslate2 model, without PyTorch.

CTranslate2 would quantise only once it held every weight as float32, about 1 GB in all. Here each
matrix is quantised as it is read.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401 (teaches numpy the checkpoint's bfloat16)
import numpy as np
from ctranslate2.specs import Activation, TransformerDecoderModelSpec
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from copyfuse.progress import Progress

_ROWS_AT_ONCE = 4096
# Not 127: without VNNI, x86 sums pairs of int8 products in 16 bits, and full weights overflow them.
_LARGEST_WEIGHT = 63


def convert(checkpoint: Path, folder: Path, progress: Progress) -> None:
    config = json.loads((checkpoint / "config.json").read_text(encoding="utf-8"))
    spec = TransformerDecoderModelSpec.from_config(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        activation=Activation.SWISH,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=0,
        rotary_interleave=False,
        rotary_base=config["rope_theta"],
        num_heads_kv=config["num_key_value_heads"],
    )
    _fill_decoder(spec.decoder, checkpoint / "model.safetensors", progress)

    tokenizer = Tokenizer.from_file(str(checkpoint / "tokenizer.json"))
    vocabulary = [tokenizer.id_to_token(number) for number in range(config["vocab_size"])]
    spec.register_vocabulary(vocabulary)
    spec.config.bos_token = spec.config.unk_token = vocabulary[config["bos_token_id"]]
    spec.config.eos_token = vocabulary[config["eos_token_id"]]
    spec.config.layer_norm_epsilon = config["rms_norm_eps"]

    spec.validate()
    spec.optimize()  # stores the embeddings and the output layer, which are equal, once
    folder.mkdir()
    spec.save(str(folder))
    shutil.copy(checkpoint / "tokenizer.json", folder)


def _fill_decoder(decoder: Any, weights: Path, progress: Progress) -> None:
    def read(name: str) -> NDArray[Any]:
        return read_tensor(weights, f"model.{name}.weight")

    decoder.scale_embeddings = False
    decoder.layer_norm.gamma = read("norm").astype(np.float32)
    quantise(decoder.embeddings, read("embed_tokens"))
    decoder.projection.weight = decoder.embeddings.weight
    decoder.projection.weight_scale = decoder.embeddings.weight_scale
    for number, layer in enumerate(decoder.layer):
        attention, ffn, name = layer.self_attention, layer.ffn, f"layers.{number}"
        attention.layer_norm.gamma = read(f"{name}.input_layernorm").astype(np.float32)
        ffn.layer_norm.gamma = read(f"{name}.post_attention_layernorm").astype(np.float32)
        projections = [read(f"{name}.self_attn.{part}_proj") for part in "qkv"]
        quantise(attention.linear[0], np.concatenate(projections))
        quantise(attention.linear[1], read(f"{name}.self_attn.o_proj"))
        quantise(ffn.linear_0, read(f"{name}.mlp.gate_proj"))
        quantise(ffn.linear_0_noact, read(f"{name}.mlp.up_proj"))
        quantise(ffn.linear_1, read(f"{name}.mlp.down_proj"))
        progress("Preparing the language model", number + 1, len(decoder.layer))


def read_tensor(weights: Path, name: str) -> NDArray[Any]:
    # Opened each time: pages of a mapped file count as memory until it is closed.
    with safe_open(weights, framework="numpy") as tensors:
        return np.asarray(tensors.get_tensor(name))


def quantise(layer: Any, matrix: NDArray[Any]) -> None:
    """Whole numbers, with one scale for each row, as CTranslate2 expects."""
    layer.weight = np.empty(matrix.shape, np.int8)
    layer.weight_scale = np.empty(len(matrix), np.float32)
    for start in range(0, len(matrix), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        values = matrix[rows].astype(np.float32)
        layer.weight_scale[rows] = _LARGEST_WEIGHT / np.abs(values).max(axis=1).clip(min=1e-9)
        layer.weight[rows] = np.rint(values * layer.weight_scale[rows, None])
