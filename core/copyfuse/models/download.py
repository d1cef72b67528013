"""Fetch the parser and the two small models, once. This is Copyfuse's only use of the network."""

import errno
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from copyfuse.models.cache import cached, forget, is_cached, is_packaged
from copyfuse.models.fetching import fetch
from copyfuse.progress import Progress, unreported

PARSER = "en_core_web_md-3.8.0"
_PARSER_PACKAGE = "spacy-model-en_core_web_md-3.8.0-pyhd8ed1ab_0.conda"
_PARSER_SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"


@dataclass(frozen=True, slots=True)
class _Checkpoint:
    what: str  # as messages call it
    repository: str
    revision: str
    sha256: Mapping[str, str]  # by file

    def fetch_into(self, folder: Path, progress: Progress) -> None:
        from huggingface_hub import hf_hub_url

        for name, sha256 in self.sha256.items():
            url = hf_hub_url(self.repository, name, revision=self.revision)
            part = self.what + ("" if name == "model.safetensors" else "’s settings")
            fetch(url, sha256, folder / name, part, progress)


# The last number counts changes to the conversion, so that older copies are not used.
LANGUAGE_MODEL = "SmolLM2-135M-int8-2"
_LANGUAGE_CHECKPOINT = _Checkpoint(
    "the language model",
    "HuggingFaceTB/SmolLM2-135M",
    "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    {
        "config.json": "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843",
        "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
        "model.safetensors": "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
    },
)

ENTAILMENT_MODEL = "nli-MiniLM2-L6-H768-int8-1"
_ENTAILMENT_CHECKPOINT = _Checkpoint(
    "the meaning checker",
    "cross-encoder/nli-MiniLM2-L6-H768",
    "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    {
        "config.json": "8b0e41caff7567c0f53e6983f35591c3dec59507c9173ab125c5823394fb57f3",
        "tokenizer.json": "82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6",
        "model.safetensors": "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35",
    },
)


def parser_location(progress: Progress | None = None) -> str | Path:
    """What to give `Parser`: the pipeline that COPYFUSE_PARSER names, or else the usual one."""
    report = progress or unreported
    return _chosen_parser() or cached(PARSER, lambda scratch: _get_parser(scratch, report), report)


def language_model_location(progress: Progress | None = None) -> Path:
    """What to give `LanguageModel`."""
    report = progress or unreported
    return cached(LANGUAGE_MODEL, lambda scratch: _get_language_model(scratch, report), report)


def entailment_model_location(progress: Progress | None = None) -> Path:
    """What to give `EntailmentModel`."""
    report = progress or unreported
    return cached(ENTAILMENT_MODEL, lambda scratch: _get_entailment_model(scratch, report), report)


def models_ready() -> bool:
    """Whether loading the models will need no download."""
    if is_packaged():
        return True
    has_parser = bool(_chosen_parser()) or is_cached(PARSER)
    return has_parser and is_cached(LANGUAGE_MODEL) and is_cached(ENTAILMENT_MODEL)


def forget_models() -> None:
    forget(PARSER)
    forget(LANGUAGE_MODEL)
    forget(ENTAILMENT_MODEL)


def _chosen_parser() -> str:
    return os.path.expanduser(os.environ.get("COPYFUSE_PARSER", ""))  # noqa: PTH111 (may be a name)


def _get_parser(scratch: Path, progress: Progress) -> Path:
    from rattler import Channel, exceptions, package_streaming

    package = scratch / _PARSER_PACKAGE
    url = f"{Channel('conda-forge').base_url}noarch/{_PARSER_PACKAGE}"
    fetch(url, _PARSER_SHA256, package, "the parser", progress)
    progress("Unpacking the parser", 0, 0)
    try:
        package_streaming.extract(package, scratch / "unpacked")
    except exceptions.ExtractError as error:
        # The archive's checksum was right, so it is the disk that failed.
        raise OSError(errno.ENOSPC, str(error)) from error
    return scratch / "unpacked" / "site-packages" / "en_core_web_md" / PARSER


def _get_language_model(scratch: Path, progress: Progress) -> Path:
    from copyfuse.models.conversion import convert

    _LANGUAGE_CHECKPOINT.fetch_into(scratch, progress)
    convert(scratch, scratch / "converted", progress)
    return scratch / "converted"


def _get_entailment_model(scratch: Path, progress: Progress) -> Path:
    from copyfuse.models.entailment_conversion import convert

    _ENTAILMENT_CHECKPOINT.fetch_into(scratch, progress)
    convert(scratch, scratch / "converted", progress)
    return scratch / "converted"
