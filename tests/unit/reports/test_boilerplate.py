import pytest

from copyfuse.reports.boilerplate import dateline_length, is_boilerplate


@pytest.mark.parametrize(
    "dateline",
    ["OSLO (Nordwire) - ", "BERGEN, Norway — ", "ALBANY, N.Y. -- ", "(Nordwire) - ", "9 p.m. -- "],
)
def test_datelines(dateline):
    assert dateline_length(f"{dateline}Ferries are running.") == len(dateline)


@pytest.mark.parametrize(
    "sentence",
    [
        "Click here for more.",
        "Copyright 2024 Nordwire.",
        "Staff writers contributed to this report.",
        "Ann Lee, left, greets the crew in this file photo.",
        "Follow us on the web.",
    ],
)
def test_furniture(sentence):
    assert is_boilerplate(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "NATO — which uses the port — was pleased.",
        "The court heard a copyright case.",
        "“Our app was down,” the bank said.",
        "Subscribers lost their service.",
        "COVID-19 closed the port.",
        "U.S.-Chinese talks ended.",
        "Signs of fatigue were found.",
    ],
)
def test_news_is_left_alone(sentence):
    assert not is_boilerplate(sentence)
    assert dateline_length(sentence) == 0
