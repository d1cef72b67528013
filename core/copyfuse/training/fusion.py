"""Learn what a plan's features are worth, from marks on plans that the critic was not taught."""

from collections.abc import Iterator, Sequence

from copyfuse.editing.judging.verdicts import SHORTLIST, UNREAD, critic_features
from copyfuse.editing.proposals.plans import planner_for
from copyfuse.engine import Engine
from copyfuse.progress import Progress
from copyfuse.training.printability import Marked, odds_of_printing
from copyfuse.training.rows import Row

# What marks cannot teach: a false or lossy sentence is far worse than a clumsy one.
_PRICES = {
    "critic:false": -18.0,
    "critic:lost": -4.0,
    "new:likeliest unsaid": -2.0,
    "plan:splice": -0.6,
    UNREAD: -3.0,
}


def train_fusion(rows: Sequence[Row], engine: Engine, progress: Progress) -> dict[str, float]:
    marked: list[Marked] = []
    for done, row in enumerate(rows):
        progress("Reading the marked joins", done, len(rows))
        marked += marked_plans(row, engine)
    return weights_from(marked, marked)


def marked_plans(row: Row, engine: Engine) -> Iterator[Marked]:
    """Those of the row's marked sentences that the engine proposes."""
    planner = planner_for(engine, engine.parser.parse_all(row.sources), ())
    plans = {plan.text: plan for plan in planner.plans()}
    marks = [mark for mark in row.marks if mark.text in plans]
    verdicts = engine.critic.judge(row.sources, [mark.text for mark in marks])
    for mark, faults in zip(marks, verdicts, strict=True):
        if faults:
            yield {**plans[mark.text].features, **critic_features(faults)}, mark


def weights_from(judged: Sequence[Marked], all_marked: Sequence[Marked]) -> dict[str, float]:
    """A plan's score is the log-odds that it is printable: once with the critic, once without."""
    unread = [
        ({name: value for name, value in features.items() if not name.startswith("critic:")}, mark)
        for features, mark in all_marked
    ]
    weights = odds_of_printing(judged)
    weights |= {SHORTLIST + name: w for name, w in odds_of_printing(unread).items()}
    return weights | {
        name: round(weights.get(name, 0.0) + price, 3) for name, price in _PRICES.items()
    }
