"""Rebuild the weights and adapters that ship with Copyfuse, from text whose licence allows it."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files
from pathlib import Path

from copyfuse.engine import Engine, load_engine
from copyfuse.errors import CopyfuseError
from copyfuse.formats.files import write_atomically
from copyfuse.progress import Progress
from copyfuse.training import references
from copyfuse.training.brief import breaches
from copyfuse.training.compression import train_compression
from copyfuse.training.coreference import train_coreference
from copyfuse.training.corpora import read_rows
from copyfuse.training.cutting import train_cutting
from copyfuse.training.events import Event, assemblies, whole_reports
from copyfuse.training.fusion import train_fusion
from copyfuse.training.quality import train_quality
from copyfuse.training.rows import Row, read_teaching, seed_files, stories_in, teaching_files
from copyfuse.training.stretches import with_marks
from copyfuse.training.themes import train_themes

_WRITTEN, _MARKED, _EVENTS = "written/*.jsonl", "marked/*.jsonl", "events/*.jsonl"
_ASSEMBLIES = 12  # of each event
_HELD_JOINS, _HELD_CUTS = "held-out/joins*.jsonl", "held-out/cuts*.jsonl"


@dataclass(frozen=True, slots=True)
class TrainingData:
    corpora: Path
    teaching: Path
    seeds: Path | None = None  # the rows that the first round began with
    start: Path | None = None  # an adapter to carry on from
    passed_over: Callable[[list[Row]], None] = field(default=lambda _: None, compare=False)

    def rows(self, *patterns: str, seeded: bool = False) -> list[Row]:
        """Without any that breaks the brief."""
        paths = [path for pattern in patterns for path in teaching_files(self.teaching, pattern)]
        stories = [self.corpora / "ordering" / "onestop.train.jsonl"]
        if self.seeds:
            paths += seed_files(self.seeds) * seeded
            stories.append(self.seeds / "stories.jsonl")
        texts = {event.id: event.sources for event in self.events()} | stories_in(*stories)
        read = [(row, any(breaches(row))) for row in read_teaching(paths, texts)]
        self.passed_over([row for row, is_bad in read if is_bad])
        return [row for row, is_bad in read if not is_bad]

    def events(self) -> list[Event]:
        paths = sorted(self.teaching.glob(_EVENTS))
        return [Event.of(fields) for path in paths for fields in read_rows(path)]


Trainer = Callable[[TrainingData, Path, Progress], None]


def _drafter(material: TrainingData, output: Path, progress: Progress) -> None:
    from copyfuse.training.adapters import Course
    from copyfuse.training.drafter import train_drafter

    rows = material.rows(_WRITTEN, _MARKED, seeded=True)
    train_drafter(rows, Course(output, material.start), progress)


def _critic(material: TrainingData, output: Path, progress: Progress, *, stories: bool) -> None:
    """The reader is taught all that the critic is, and whole stories too."""
    from copyfuse.training.adapters import Course
    from copyfuse.training.critic import train_critic

    rows = material.rows(_WRITTEN, _MARKED)
    rows = [row for row in rows if stories or row.kind not in {"story", "graft"}]
    rows = [with_marks(row) if row.stretches else row for row in rows]
    passages = [*references.from_rows(rows), *references.from_corpora(material.corpora)]
    for event in material.events() if stories else ():
        rows += (*whole_reports(event), *assemblies(event, _ASSEMBLIES))
    train_critic(rows, passages, Course(output, material.start), progress)


def _as_json(train: Callable[[TrainingData, Engine, Progress], Mapping[str, object]]) -> Trainer:
    def write(material: TrainingData, output: Path, progress: Progress) -> None:
        learned = train(material, load_engine(progress), progress)
        text = json.dumps(learned, indent=1, sort_keys=True, ensure_ascii=False)
        write_atomically(output, f"{text}\n".encode())

    return write


def _quality(material: TrainingData, engine: Engine, progress: Progress) -> Mapping[str, object]:
    assert engine.language_model
    return train_quality(material.corpora, engine.parser, engine.language_model, progress)


PARTS: dict[str, tuple[str, Trainer]] = {
    "drafter": ("adapters/drafter.safetensors", _drafter),
    "critic": ("adapters/critic.safetensors", partial(_critic, stories=False)),
    "reader": ("adapters/reader.safetensors", partial(_critic, stories=True)),
    "coreference": (
        "coreference.json",
        _as_json(lambda m, engine, progress: train_coreference(m.corpora, engine.parser, progress)),
    ),
    "fusion": (
        "weights/fusion.json",
        _as_json(lambda m, engine, progress: train_fusion(m.rows(_HELD_JOINS), engine, progress)),
    ),
    "cutting": (
        "weights/cutting.json",
        _as_json(lambda m, engine, progress: train_cutting(m.rows(_HELD_CUTS), engine, progress)),
    ),
    "compression": (
        "weights/compression.json",
        _as_json(lambda m, engine, progress: train_compression(m.corpora, engine, progress)),
    ),
    "quality": ("quality.json", _as_json(_quality)),
    "themes": (
        "themes.json",
        _as_json(lambda m, engine, progress: train_themes(m.corpora, engine, progress)),
    ),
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
    parts: Sequence[str], material: TrainingData, output: Path, progress: Progress
) -> Iterator[Path]:
    """Each file as it is written. A part that fails leaves its old file as it was."""
    for part, (name, train) in PARTS.items():
        if part in parts:
            try:
                (output / name).parent.mkdir(parents=True, exist_ok=True)
                train(material, output / name, progress)
            except OSError as error:
                raise CopyfuseError(f"The {part} weights could not be rebuilt: {error}.") from error
            yield output / name
