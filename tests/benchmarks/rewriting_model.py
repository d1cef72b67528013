"""Copyfuse's speed against flan-t5-base, on the same rows, in turns, on one thread each.

    pip install torch transformers  # only to convert the model, in any environment
    ct2-transformers-converter --model google/flan-t5-base --quantization int8 \\
        --copy_files tokenizer.json --output_dir MODEL
    python tests/benchmarks/rewriting_model.py DATA MODEL [ROWS]

Copyfuse goes from text to five versions and their warnings. The model writes one, greedily.
"""

import json
import statistics
import sys
import time
from pathlib import Path

import ctranslate2
from responsiveness import body_sentences, spread
from tokenizers import Tokenizer

import copyfuse

PROMPT = "Combine these sentences into one sentence: "


def main(data, model, rows="100"):
    data = Path(data)
    translator = ctranslate2.Translator(model, compute_type="int8", intra_threads=1)
    tokenizer = Tokenizer.from_file(str(Path(model) / "tokenizer.json"))

    def rewrite(sources):
        tokens = tokenizer.encode(PROMPT + " ".join(sources)).tokens
        (result,) = translator.translate_batch([tokens], beam_size=1, max_decoding_length=128)
        return tokenizer.decode([tokenizer.token_to_id(each) for each in result.hypotheses[0]])

    systems = {"Copyfuse": lambda sources: copyfuse.fuse(sources).text, "flan-t5-base": rewrite}
    for system in systems.values():
        system(["Both are loaded now.", "They have been run once."])
    inputs = {
        name: [
            json.loads(row)["sources"]
            for row in (data / "fusion" / f"{name}.dev.jsonl").read_text("utf-8").splitlines()
        ]
        for name in ("wikisplit", "union")
    }
    bodies = list(body_sentences(data))
    inputs["articles"] = [body[at : at + 2] for at in range(0, 40, 2) for body in bodies]
    for kind, groups in inputs.items():
        times, words = {name: [] for name in systems}, {name: [] for name in systems}
        for sources in [group for group in groups if len(group) == 2][: int(rows)]:
            for name, system in systems.items():
                began = time.perf_counter()
                words[name].append(len(system(sources).split()))
                times[name].append(time.perf_counter() - began)
        ours, theirs = map(statistics.median, times.values())
        print(f"{kind}: {theirs / ours:.1f} times the model's median speed")
        for name in systems:
            print(f"  {name}: {spread(times[name])}; {statistics.mean(words[name]):.0f} words")


if __name__ == "__main__":
    main(*sys.argv[1:])
