"""Train a LoRA adapter (Hu et al. 2021) on one core, in a way that survives being stopped."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import torch
from peft import LoraConfig, inject_adapter_in_model
from safetensors.torch import load_file, save

from copyfuse.formats.files import write_atomically
from copyfuse.progress import Progress

Example = TypeVar("Example")

_RANK = 16
_WARM_UP, _COOL_DOWN = 0.03, 0.5  # shares of the steps
_STEPS_BETWEEN_CHECKPOINTS = 50
_BATCHES_SORTED_TOGETHER = 40


@dataclass(frozen=True, slots=True)
class Course:
    """Where one run of training starts and ends."""

    output: Path
    start: Path | None = None  # an earlier adapter to carry on from
    rate: float | None = None  # the model's usual learning rate if None

    @property
    def checkpoint(self) -> Path:
        return self.output.with_suffix(".checkpoint")


def adapt(model: Any, layers: str) -> None:
    """Freeze the model, and add an adapter to each linear layer whose name matches `layers`."""
    torch.set_num_threads(1)  # two are several times slower on a busy machine
    torch.manual_seed(0)
    model.to(_precision())
    # With alpha equal to the rank, the change to a matrix is just B @ A.
    inject_adapter_in_model(LoraConfig(r=_RANK, lora_alpha=_RANK, target_modules=layers), model)
    for module in model.modules():
        if hasattr(module, "cast_input_dtype_enabled"):
            module.cast_input_dtype_enabled = False
    for weight in model.parameters():
        if weight.requires_grad:
            weight.data = weight.data.float()


def batches(
    examples: Sequence[Example], size: int, length: Callable[[Example], int]
) -> list[list[Example]]:
    """In random order, each of examples so alike in length that little is padding."""
    chance = random.Random(0)
    shuffled = chance.sample(list(examples), len(examples))
    pool = size * _BATCHES_SORTED_TOGETHER
    pools = (sorted(shuffled[at : at + pool], key=length) for at in range(0, len(shuffled), pool))
    found = [alike[at : at + size] for alike in pools for at in range(0, len(alike), size)]
    chance.shuffle(found)
    return found


def padded(rows: Sequence[Sequence[int]], filler: int) -> Any:
    longest = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (longest - len(row))] for row in rows])


def fit(
    model: Any,
    losses: Sequence[Callable[[], Any]],
    course: Course,
    usual_rate: float,
    progress: Progress,
) -> None:
    """One step for each loss. A checkpoint of the same number of steps is taken up."""
    learned = {name: w for name, w in model.named_parameters() if w.requires_grad}
    optimiser = torch.optim.AdamW(learned.values(), weight_decay=0.0, fused=True)
    done = 0
    if course.start:
        _load(learned, load_file(course.start))
    if course.checkpoint.exists():
        saved = torch.load(course.checkpoint, weights_only=True)
        if saved["steps"] == len(losses):
            _load(learned, saved["weights"])
            optimiser.load_state_dict(saved["optimiser"])
            done = saved["done"]
    recent: list[float] = []
    for step in range(done, len(losses)):
        along = (step + 1) / len(losses)
        pace = min(1.0, along / _WARM_UP, (1.02 - along) / _COOL_DOWN)
        optimiser.param_groups[0]["lr"] = (course.rate or usual_rate) * pace
        with torch.autocast("cpu", enabled=_precision() is torch.bfloat16):
            loss = losses[step]()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(learned.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        recent.append(loss.item())
        if (step + 1) % _STEPS_BETWEEN_CHECKPOINTS == 0:
            state = {"weights": learned, "optimiser": optimiser.state_dict()}
            partial = course.output.with_suffix(".partial")
            torch.save(state | {"steps": len(losses), "done": step + 1}, partial)
            partial.replace(course.checkpoint)
            what = f"Training the {course.output.stem}, loss {sum(recent) / len(recent):.3f}"
            progress(what, step + 1, len(losses))
            recent.clear()
    write_atomically(course.output, save({name: w.detach().half() for name, w in learned.items()}))
    course.checkpoint.unlink(missing_ok=True)


def _load(learned: Mapping[str, Any], saved: Mapping[str, Any]) -> None:
    """A head or a layer that the saved adapter lacks starts afresh."""
    for name in learned.keys() & saved.keys():
        learned[name].data.copy_(saved[name])


def _precision() -> Any:
    """bfloat16 is four times as fast where the processor has it, and far slower elsewhere."""
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
