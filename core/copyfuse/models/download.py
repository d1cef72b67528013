"""Fetch and convert the models, once. This is Copyfuse's only use of the network."""

import errno
import hashlib
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from copyfuse.models.cache import cache_folder, cached, forget, is_cached, is_packaged, made_here
from copyfuse.models.fetching import fetch
from copyfuse.progress import Progress, unreported


@dataclass(frozen=True, slots=True)
class Checkpoint:
    repository: str
    revision: str
    sha256: Mapping[str, str]  # by file

    def fetch_into(self, folder: Path, what: str, progress: Progress, *only: str) -> None:
        from huggingface_hub import hf_hub_url

        for name in only or self.sha256:
            url = hf_hub_url(self.repository, name, revision=self.revision)
            part = what + ("" if name == "model.safetensors" else "’s settings")
            fetch(url, self.sha256[name], folder / name, part, progress)


FLAN_T5 = Checkpoint(
    "google/flan-t5-base",
    "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    {
        "config.json": "7c1853dbfa0e4aac093eb109a358b6ab25fe86b7c15185a91322f0ed26f0f940",
        "tokenizer.json": "fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a",
        "model.safetensors": "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8",
    },
)
ROBERTA = Checkpoint(
    "FacebookAI/roberta-base",
    "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    {
        "config.json": "ef0185e2aae6e06c5f105a285006952c340e20c7dbf43c86ec82601b13fc45e9",
        "tokenizer.json": "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
        "model.safetensors": "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
    },
)
_SMOL_LM = Checkpoint(
    "HuggingFaceTB/SmolLM2-135M",
    "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    {
        "config.json": "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843",
        "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
        "model.safetensors": "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
    },
)
# spaCy's pipelines, as conda-forge builds them: the build's name, and its SHA-256.
_PIPELINES = {
    "en_core_web_trf": (
        "pyh55bf090_0",
        "7e22de22a48a29d45fb04a372dd5d2dc25b969a4ffaade924d7c0a3c805f2eaf",
    ),
    "en_core_web_md": (
        "pyhd8ed1ab_0",
        "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
    ),
}
_PIPELINE_VERSION = "3.8.0"
READER_FOLDER = "reader"  # inside the critic's


@dataclass(frozen=True, slots=True)
class Model:
    stem: str  # its last number counts changes to the conversion, so that older copies go unused
    build: Callable[[Path, Progress], Path]
    adapters: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """Of its folder in the cache."""
        return f"{self.stem}-{_digest(self.adapters)}" if self.adapters else self.stem

    @property
    def any_version(self) -> str:
        """A pattern for its folder's name, whatever the conversion and the adapter."""
        return re.escape(self.stem.rpartition("-")[0]) + r"-\d+(-[0-9a-f]{8})?"

    def location(self, progress: Progress | None = None) -> Path:
        """Its folder, fetched first if need be."""
        report = progress or unreported
        return cached(self.name, lambda scratch: self.build(scratch, report), report)


def adapter_file(name: str) -> Path:
    return Path(str(files("copyfuse_resources"))) / "adapters" / f"{name}.safetensors"


@cache
def _digest(adapters: tuple[str, ...]) -> str:
    weights = b"".join(adapter_file(adapter).read_bytes() for adapter in adapters)
    return hashlib.sha256(weights).hexdigest()[:8]


def _pipeline(name: str, scratch: Path, what: str, progress: Progress) -> Path:
    from rattler import Channel, exceptions, package_streaming

    build, sha256 = _PIPELINES[name]
    package = scratch / f"spacy-model-{name}-{_PIPELINE_VERSION}-{build}.conda"
    fetch(
        f"{Channel('conda-forge').base_url}noarch/{package.name}", sha256, package, what, progress
    )
    progress(f"Unpacking {what}", 0, 0)
    try:
        package_streaming.extract(package, scratch / "unpacked")
    except exceptions.ExtractError as error:
        # The archive's checksum was right, so it is the disk that failed.
        raise OSError(errno.ENOSPC, str(error)) from error
    package.unlink()
    return scratch / "unpacked" / "site-packages" / name / f"{name}-{_PIPELINE_VERSION}"


def _get_parser(scratch: Path, progress: Progress) -> Path:
    pipeline = _pipeline("en_core_web_trf", scratch, "the parser", progress)
    ROBERTA.fetch_into(scratch, "the parser", progress, "tokenizer.json")
    from copyfuse.models.conversion.spacy_pipeline import convert

    convert(pipeline, scratch / "tokenizer.json", progress)
    return pipeline


def _get_vectors(scratch: Path, progress: Progress) -> Path:
    from copyfuse.models.vectors import extract

    pipeline = _pipeline("en_core_web_md", scratch, "the word vectors", progress)
    extract(pipeline / "vocab", scratch / "converted")
    return scratch / "converted"


def _get_drafter(scratch: Path, progress: Progress) -> Path:
    from copyfuse.models.conversion.t5 import convert

    FLAN_T5.fetch_into(scratch, "the drafter", progress)
    convert(scratch, adapter_file("drafter"), scratch / "converted", progress)
    return scratch / "converted"


def _get_critic(scratch: Path, progress: Progress) -> Path:
    from copyfuse.models.conversion.roberta import convert_critic

    ROBERTA.fetch_into(scratch, "the critic", progress)
    convert_critic(scratch, adapter_file("critic"), scratch / "converted", progress)
    convert_critic(scratch, adapter_file("reader"), scratch / "converted" / READER_FOLDER, progress)
    return scratch / "converted"


def _get_language_model(scratch: Path, progress: Progress) -> Path:
    from copyfuse.models.conversion.llama import convert

    _SMOL_LM.fetch_into(scratch, "the language model", progress)
    convert(scratch, scratch / "converted", progress)
    return scratch / "converted"


PARSER = Model("en_core_web_trf-3.8.0-int8-1", _get_parser)
VECTORS = Model("en_core_web_md-3.8.0-vectors-1", _get_vectors)
DRAFTER = Model("flan-t5-base-int8-1", _get_drafter, ("drafter",))
CRITIC = Model("roberta-base-int8-1", _get_critic, ("critic", "reader"))
LANGUAGE_MODEL = Model("SmolLM2-135M-int8-2", _get_language_model)
MODELS = (PARSER, VECTORS, DRAFTER, CRITIC, LANGUAGE_MODEL)
# Folders of earlier releases that no pattern above matches.
_RETIRED = ("en_core_web_md-3.8.0", "nli-MiniLM2-L6-H768-int8-1", "nli-MiniLM2-L6-H768-int8-2")


def parser_location(progress: Progress | None = None) -> str | Path:
    """What to give `Parser`: the pipeline that COPYFUSE_PARSER names, or else the usual one."""
    return chosen_parser() or PARSER.location(progress)


def needed_models() -> list[Model]:
    return [model for model in MODELS if model is not PARSER or not chosen_parser()]


def models_ready() -> bool:
    """Whether loading the models will need no download."""
    return is_packaged() or all(is_cached(model.name) for model in needed_models())


def forget_models() -> None:
    """Remove the models, and the superseded copies that earlier releases left.

    Only ever on request: another Copyfuse that shares the cache may still use those.
    """
    ours = "|".join([*(model.any_version for model in MODELS), *map(re.escape, _RETIRED)])
    for name in [*(model.name for model in MODELS), *made_here(ours)]:
        if not (name in _RETIRED and _is_the_chosen_parser(cache_folder() / name)):
            forget(name)


def _is_the_chosen_parser(folder: Path) -> bool:
    return Path(chosen_parser()).resolve() == folder.resolve()


def chosen_parser() -> str:
    return os.path.expanduser(os.environ.get("COPYFUSE_PARSER", ""))  # noqa: PTH111 (may be a name)
