"""Rebuild the weights that ship with Copyfuse, from corpora whose licences allow it."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.resources import files
from pathlib import Path

from copyfuse.engine import Engine
from copyfuse.errors import CopyfuseError
from copyfuse.formats.files import write_atomically
from copyfuse.learning.compression import train_compression
from copyfuse.learning.coreference import train_coreference
from copyfuse.learning.fusion import train_fusion
from copyfuse.learning.quality import train_quality
from copyfuse.learning.themes import train_themes
from copyfuse.progress import Progress

Trainer = Callable[[Path, Engine, Progress], Mapping[str, object]]


def _quality(data: Path, engine: Engine, progress: Progress) -> Mapping[str, object]:
    assert engine.language_model
    return train_quality(data, engine.parser, engine.language_model, progress)


# Coreference comes first: the others build on its links.
PARTS: dict[str, tuple[str, Trainer]] = {
    "coreference": (
        "coreference.json",
        lambda data, engine, progress: train_coreference(data, engine.parser, progress),
    ),
    "fusion": ("weights/fusion.json", train_fusion),
    "compression": ("weights/compression.json", train_compression),
    "quality": ("quality.json", _quality),
    "themes": ("themes.json", train_themes),
}


def shipped_folder() -> Path:
    return Path(str(files("copyfuse_resources")))


def check_corpora(data: Path) -> None:
    if not (data / "fusion" / "onestop.train.jsonl").is_file():
        raise CopyfuseError(
            f"{data} is not the folder of corpora: it has no fusion/onestop.train.jsonl. "
            "The manual’s page on training lists the files."
        )


def rebuild(
    parts: Sequence[str], data: Path, output: Path, engine: Engine, progress: Progress
) -> Iterator[Path]:
    """Each file as it is written. A part that fails leaves its old file as it was."""
    for part, (name, train) in PARTS.items():
        if part not in parts:
            continue
        try:
            learned = train(data, engine, progress)
            (output / name).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise CopyfuseError(f"The {part} weights could not be rebuilt: {error}.") from error
        text = json.dumps(learned, indent=1, sort_keys=True, ensure_ascii=False)
        write_atomically(output / name, f"{text}\n".encode())
        yield output / name
