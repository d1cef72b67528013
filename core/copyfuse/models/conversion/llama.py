"""Convert the language model, which is in Llama's layout."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerDecoderModelSpec
from numpy.typing import NDArray
from tokenizers import Tokenizer

from copyfuse.models.conversion.tensors import quantise, read_tensor, save
from copyfuse.progress import Progress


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

    save(spec, folder)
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
