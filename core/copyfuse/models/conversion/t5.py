"""Convert flan-t5, with the drafter's adapter merged in."""

import json
import re
import shutil
from functools import partial
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerSpec
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from copyfuse.models.conversion.tensors import Read, adapted, quantise, read_tensor, save
from copyfuse.models.notation import SKIP
from copyfuse.progress import Progress
from copyfuse.text.wording import FUNCTION_WORDS

_ENDING, _ENDINGS = re.compile(r"(ed|ing|e?s|e)$"), ("ing", "ed")
# Marks, and the participles that share no piece with their past tense.
_ALWAYS = """a, a; a: a. a — a's "a," "a." (a) leaving making taking giving becoming bringing
telling winning losing sending leading holding drawing going coming writing finding seeking"""


def convert(checkpoint: Path, adapter: Path, folder: Path, progress: Progress) -> None:
    config = json.loads((checkpoint / "config.json").read_text(encoding="utf-8"))
    read = adapted(partial(read_tensor, checkpoint / "model.safetensors"), load_file(adapter))
    layers = config["num_layers"]
    spec = TransformerSpec.from_config(
        layers,
        config["num_heads"],
        activation=Activation.GELUTanh,
        ffn_glu=True,
        relative_attention_bias=True,
        rms_norm=True,
    )
    quantise(spec.encoder.embeddings[0], read("shared.weight"))
    quantise(spec.decoder.embeddings, read("shared.weight"))
    quantise(spec.decoder.projection, read("lm_head.weight"))
    for half, (name, stack) in enumerate(
        {"encoder": spec.encoder, "decoder": spec.decoder}.items()
    ):
        stack.scale_embeddings = False
        stack.layer_norm.gamma = read(f"{name}.final_layer_norm.weight")
        # Only the first layer has the biases by distance; the others share them.
        biases = read(f"{name}.block.0.layer.0.SelfAttention.relative_attention_bias.weight")
        for number, layer in enumerate(stack.layer):
            _fill_layer(layer, read, f"{name}.block.{number}.layer", is_decoder=bool(half))
            layer.self_attention.relative_attention_bias = biases
            layer.self_attention.relative_attention_max_distance = np.int32(
                config["relative_attention_max_distance"]
            )
            progress("Preparing the drafter", half * layers + number + 1, 2 * layers)

    tokenizer = Tokenizer.from_file(str(checkpoint / "tokenizer.json"))
    vocabulary = [tokenizer.id_to_token(n) or f"<unused {n}>" for n in range(config["vocab_size"])]
    spec.register_source_vocabulary(vocabulary)
    spec.register_target_vocabulary(vocabulary)
    spec.config.bos_token = spec.config.decoder_start_token = vocabulary[config["pad_token_id"]]
    spec.config.eos_token = vocabulary[config["eos_token_id"]]
    spec.config.layer_norm_epsilon = config["layer_norm_epsilon"]
    save(spec, folder)
    shutil.copy(checkpoint / "tokenizer.json", folder)
    (folder / "vmap.txt").write_text(_vocabulary_map(tokenizer), encoding="utf-8")


def _vocabulary_map(tokenizer: Tokenizer) -> str:
    """The pieces that the drafter may write: each source piece in either case, and its own few."""

    def pieces(text: str) -> list[str]:
        return tokenizer.encode(text, add_special_tokens=False).tokens

    def line(piece: str) -> str:
        word = piece.removeprefix("▁")
        forms = [piece, *pieces(f"{word} {word.lower()} {word.capitalize()}")]
        if word.islower():
            forms += (p for ending in _ENDINGS for p in pieces(_ENDING.sub("", word) + ending))
        return f"{piece}\t{' '.join(dict.fromkeys(forms))}\n"

    own = " ".join(f"{word} {word.capitalize()}" for word in sorted(FUNCTION_WORDS))
    always = pieces(f"{own} {' '.join(ascii_uppercase)} {SKIP} {_ALWAYS}")
    known = sorted(piece for piece in tokenizer.get_vocab() if not piece.startswith("<"))
    return f"\t{' '.join(dict.fromkeys(always))}\n" + "".join(map(line, known))


def _fill_layer(layer: Any, read: Read, name: str, *, is_decoder: bool) -> None:
    def attend(attention: Any, number: int, kind: str, groups: tuple[str, ...]) -> None:
        attention.queries_scale = 1.0
        attention.layer_norm.gamma = read(f"{name}.{number}.layer_norm.weight")
        for linear, group in zip(attention.linear, groups, strict=True):
            matrices = [read(f"{name}.{number}.{kind}.{part}.weight") for part in group]
            quantise(linear, np.concatenate(matrices))

    attend(layer.self_attention, 0, "SelfAttention", ("qkv", "o"))
    if is_decoder:
        attend(layer.attention, 1, "EncDecAttention", ("q", "kv", "o"))
    ffn, last = layer.ffn, f"{name}.{1 + is_decoder}"
    ffn.layer_norm.gamma = read(f"{last}.layer_norm.weight")
    for linear, part in (
        (ffn.linear_0, "wi_0"),
        (ffn.linear_0_noact, "wi_1"),
        (ffn.linear_1, "wo"),
    ):
        quantise(linear, read(f"{last}.DenseReluDense.{part}.weight"))
