import json
from pathlib import Path

from real_window import launch
from saving import on_disk


def test_an_error_anywhere_shows_one_dialog_keeps_the_work_and_logs_no_copy(tmp_path):
    (tmp_path / "Zanzibar.txt").write_text(story := "The Zanzibar deal is off.")
    window = launch(tmp_path, Path(__file__).with_name("failing_window.py"), "Zanzibar.txt")
    told, errors = window.communicate(timeout=120)
    assert window.returncode == 0, errors
    shown = json.loads(told)
    assert {place: len(boxes) for place, boxes in shown.items()} == dict.fromkeys(
        ["slot", "worker", "thread", "paint", "saving"], 1
    )
    [log] = (path.read_text("utf-8") for path in tmp_path.rglob("errors.log"))
    assert all(place in log for place in ("paintEvent", "__del__", "FileNotFoundError"))
    assert "Zanzibar" not in log + told + errors
    assert on_disk(tmp_path / "Zanzibar.copyfuse") == f"Slot. Saving. {story}"
