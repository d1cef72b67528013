"""Read weights, add an adapter's changes to them, and quantise them.

CTranslate2 would quantise only once it held every weight as float32, about 1 GB for one model.
Here each matrix is quantised as it is read.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401 (teaches numpy a checkpoint's bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Read = Callable[[str], NDArray[Any]]

_ROWS_AT_ONCE = 4096
# Not 127: without VNNI, x86 sums pairs of int8 products in 16 bits, and full weights overflow them.
_LARGEST_WEIGHT = 63


def read_tensor(weights: Path, name: str) -> NDArray[Any]:
    # Opened each time: pages of a mapped file count as memory until it is closed.
    with safe_open(weights, framework="numpy") as tensors:
        return np.asarray(tensors.get_tensor(name))


def adapted(read: Read, adapter: Mapping[str, NDArray[Any]]) -> Read:
    """As `read`, with a LoRA adapter merged in."""

    def merged(name: str) -> NDArray[Any]:
        down, up = (f"{name.removesuffix('.weight')}.lora_{ab}.default.weight" for ab in "AB")
        if down not in adapter:
            return read(name)
        return read(name) + adapter[up].astype(np.float32) @ adapter[down].astype(np.float32)

    return merged


def quantise(layer: Any, matrix: NDArray[Any]) -> None:
    """Whole numbers, with one scale for each row, as CTranslate2 expects."""
    layer.weight = np.empty(matrix.shape, np.int8)
    layer.weight_scale = np.empty(len(matrix), np.float32)
    for start in range(0, len(matrix), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        values = matrix[rows].astype(np.float32)
        layer.weight_scale[rows] = _LARGEST_WEIGHT / np.abs(values).max(axis=1).clip(min=1e-9)
        layer.weight[rows] = np.rint(values * layer.weight_scale[rows, None])


def save(spec: Any, folder: Path) -> None:
    spec.validate()
    spec.optimize()  # stores equal matrices once
    folder.mkdir()
    spec.save(str(folder))
