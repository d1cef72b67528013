import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copyfuse.errors import CopyfuseError
from copyfuse.selection.reading import load_records, read_archive
from copyfuse.selection.values import plain_value

CLEAN = "Name,Net sales,Day\nCafé Roos,1234.5,2024-03-14\nTam Ltd,-7,2024-03-15\n"
VALUES = [
    {"name": "Café Roos", "netsales": "1234.5", "day": "2024-03-14"},
    {"name": "Tam Ltd", "netsales": "-7", "day": "2024-03-15"},
]


def values(data, name="r.csv", **options):
    data = data.encode() if isinstance(data, str) else data
    return [item.by_key for record in load_records(data, name, **options) for item in record.items]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        "Name;Net sales;Day\nCafé Roos;1.234,5;14.03.2024\nTam Ltd;-7;15.03.2024",
        'NAME, NET_SALES, DAY\nCafé Roos , "$1,234.50", 3/14/2024\nTam Ltd,(7),15-Mar-2024\n',
        "Sales, by shop,\n\n"
        + CLEAN.replace("\nTam", "\n,,\n\nTam")
        + "Total,1227.5,\nUnaudited\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        ",Name,Net sales,Day\n0,Café Roos,1234.5,2024-03-14\n1,Tam Ltd,-7.0,2024-03-15\n",
        json.dumps(VALUES),
        json.dumps(VALUES).replace("1234.5", "1.234,5"),
        json.dumps({"records": VALUES}, indent=2),
        "\n\n".join(map(json.dumps, VALUES)),
    ],
)
def test_however_it_was_saved(data):
    assert values(data) == VALUES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Name;Sales\nRoos;1.234\n", "Line 2 .* 1.234 or 1234"),
        ("Name,Sales\nRoos,1,5\nTam,2\n", "Line 2 .* 3 cells under 2"),
        ('Name,Sales\n"Roos,1\nTam,2\n', "line 2 .* quotation mark"),
        ("Roos,12.5\nTam,20\n", "no headings"),
        ("Name,Sales,sales\nRoos,1,2\n", '2 columns "sales"'),
        ("Name,Sales\n", "no records"),
        ("", "no table"),
        ('{"name": "Roos",}', "line 1"),
        (b"PK\x03\x04", "not an Excel workbook"),
        (b"\xd0\xcf\x11\xe0", "old-style workbook"),
    ],
)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(CopyfuseError, match=cause):
        values(data)


def test_the_editor_settles_a_doubtful_decimal():
    assert values("Name;Sales\nRoos;1.234\n", decimal=",")[0]["sales"] == "1234"


def test_a_company_called_total_and_a_failed_formula():
    assert values("Name,City,Sales\nTotal,Paris,#DIV/0!\n") == [{"name": "Total", "city": "Paris"}]


def test_json_takes_its_decimal_mark_from_the_file_or_the_editor():
    assert values('{"a": "1.200", "b": {"c": "2,5"}}') == [{"a": "1200", "bc": "2.5"}]
    assert values('{"a": "1,200"}') == [{"a": "1200"}]
    assert values('{"a": "1,200"}', decimal=",") == [{"a": "1.2"}]


def test_a_row_of_units_is_no_record():
    rows = "Name,Sales,Rise\n{}\nTam,7,2\n"
    assert values(rows.format(",£m,%")) == [{"name": "Tam", "sales": "7", "rise": "2"}]
    assert len(values(rows.format("Roos,late,late"))) == 2


def test_a_list_in_a_cell_is_a_list():
    listed = load_records(b'{"Name": "Ada", "Jobs": ["poet", "high court judge"]}', "r.json")
    assert load_records(b"Name,Jobs\nAda,poet; high court judge\n", "r.csv") == listed
    for whole in ("Roos &amp; Tam", "She wrote verse for most of her long life; it sold"):
        assert values(f"Name,Note\nAda,{whole}\n")[0]["note"] == whole


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (json.dumps({"shops": VALUES}), "one object"),
        (json.dumps({row["name"]: row for row in VALUES}), "one object"),
        ("Name,Text\n", "no records"),
    ],
)
def test_missing_stories_are_not_blamed_for_another_fault(tmp_path, data, cause):
    (tmp_path / "r.txt").write_text(data)
    with pytest.raises(CopyfuseError, match=cause):
        read_archive(tmp_path / "r.txt")


def test_nested_json():
    record = {"name": "Ada", "born": {"year": 1967}, "jobs": ["poet", "judge"], "dead": False}
    [read] = load_records(json.dumps(record | {"awards": [{"title": "Oscar"}]}).encode(), "r.json")
    assert [(item.group, [*map(": ".join, item.values)]) for item in read.items] == [
        ("", ["name: Ada", "born year: 1967", "jobs: poet", "jobs: judge", "dead: no"]),
        ("awards", ["title: Oscar"]),
    ]


def test_stories_are_found_by_whichever_column_names_them(tmp_path):
    (tmp_path / "r.csv").write_text("Pts,Game\n3,Cup Final\n4,Cup Final\n5,Replay\n")
    (texts := tmp_path / "texts").mkdir()
    (texts / "cup_final.md").write_text("It was **close**.")
    (texts / "other.txt").write_text("Rain fell.")
    archive = read_archive(tmp_path / "r.csv", texts)
    assert [(r.id, len(r.items), r.texts) for r in archive.records] == [
        ("Cup Final", 2, ("It was close.",))
    ]
    assert archive.skipped == ("other.txt has no record.", "Record Replay has no story.")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text('ab1.,;"\n\t -[{}]:²%', max_size=40))
def test_any_text_is_read_or_refused(text):
    try:
        rows = values(text)
    except CopyfuseError:
        return
    assert all(value and plain_value(value) == value for row in rows for value in row.values())
