import json

from copyfuse.reports.similarity import shipped_weights
from copyfuse.training.themes import train_themes

NEWS = [
    ("A ferry sank off the coast.", "Rescuers saved forty passengers."),
    ("Police arrested the captain.", "Prosecutors filed three charges."),
    ("Divers searched the wreck.", "Storms delayed salvage work."),
]


def test_training_is_repeatable_and_rewards_shared_words(tmp_path, engine):
    (tmp_path / "fusion").mkdir()
    rows = [{"doc": "ferry", "sources": pair, "references": [" ".join(pair)]} for pair in NEWS]
    (tmp_path / "fusion" / "onestop.train.jsonl").write_text("\n".join(map(json.dumps, rows)))
    weights = train_themes(tmp_path, engine)
    assert weights == train_themes(tmp_path, engine)
    assert weights.keys() == shipped_weights().keys()
    assert weights["words"] > 0 > weights["bias"]
