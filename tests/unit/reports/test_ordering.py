import random
from datetime import UTC, date, datetime, time, timedelta, timezone

from copyfuse.reports.arrangement import Order
from copyfuse.reports.ordering import (
    chronological_order,
    cohesive_order,
    majority_order,
    order_themes,
    publication_times,
    with_pins,
)
from copyfuse.reports.report import Report

MONDAY, TUESDAY = datetime(2024, 3, 4), datetime(2024, 3, 5)


def told(*reports):
    """Themes a, b, c... from each report's order of them."""
    letters = sorted(set("".join(reports)))
    return [{str(n): r.index(t) for n, r in enumerate(reports) if t in r} for t in letters]


def test_the_majority_wins():
    assert majority_order(told("bac", "abc", "bac")) == [1, 0, 2]


def test_a_cycle_is_broken_at_its_weakest_vote():
    assert majority_order(told("ab", "ab", "ab", "bc", "bc", "ca")) == [0, 1, 2]


def test_first_publication_leads_and_equal_or_missing_dates_fall_back():
    themes = told("abc", "cb")
    majority = majority_order(themes)
    assert majority[0] == 0
    assert chronological_order(themes, {"0": TUESDAY, "1": MONDAY})[-1] == 0
    assert chronological_order(themes, {"0": MONDAY, "1": MONDAY}) == majority
    assert chronological_order(themes, {}) == majority


def test_a_later_theme_stays_with_its_block():
    themes = [{"old": 0, "new": 0}, {"old": 9}, {"new": 1}]
    times = {"old": MONDAY, "new": TUESDAY}
    assert chronological_order(themes, times) == [0, 1, 2]
    assert cohesive_order(themes, times) == [0, 2, 1]


def test_times_count_only_if_they_can_be_compared():
    day, east = date(2024, 3, 4), timezone(timedelta(hours=2))
    one = Report("one", "", day, time(9, tzinfo=UTC))
    times = publication_times([one, Report("two", "", day, time(10, tzinfo=east))])
    assert times["two"] < times["one"]
    assert len(set(publication_times([one, Report("two", "", day)]).values())) == 1


def test_any_order_holds_every_theme_and_every_pin():
    chance = random.Random(0)
    for _ in range(60):
        themes = told(*("".join(chance.sample("abcdefg", chance.randint(3, 7))) for _ in range(4)))
        everyone = range(len(themes))
        pins = dict(zip(chance.sample(everyone, 2), chance.sample(everyone, 2), strict=True))
        for method in Order:
            order = order_themes(method, themes, {"0": TUESDAY, "2": MONDAY})
            pinned = with_pins(order, pins)
            assert sorted(pinned) == list(everyone)
            assert all(pinned[place] == theme for theme, place in pins.items())
            assert [n for n in pinned if n not in pins] == [n for n in order if n not in pins]
