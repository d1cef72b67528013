import datetime
import io
import random

import pytest
from openpyxl import Workbook

from copyfuse.errors import CopyfuseError
from copyfuse.selection.reading import load_records
from copyfuse.selection.values import plain_value


def saved(workbook):
    workbook.save(data := io.BytesIO())
    return data.getvalue()


def workbook_of(*rows):
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    return workbook


def values(data, name="r.xlsx", **options):
    return [item.by_key for record in load_records(data, name, **options) for item in record.items]


def test_a_workbook_reads_as_its_csv_does():
    for seed in range(10):
        chance = random.Random(seed)
        rows = [
            [
                f"Café {n}",
                chance.randint(-9999, 9999) / 8,
                datetime.date(2024, 3, n),
                n / 100,
                n,
                n > 2,
            ]
            for n in range(1, chance.randint(3, 9))
        ]
        headings = ["Name", "Sales", "Day", "Share", "Code", "Open"]
        workbook = workbook_of(["Sales by shop"], [], headings, *rows, ["Average", 1.5])
        for row in workbook.active.iter_rows(min_row=4):
            row[3].number_format, row[4].number_format = "0%", "000"
        workbook.create_sheet("Notes", 0).append(["Unaudited"])
        (old := workbook.copy_worksheet(workbook["Sheet"])).sheet_state = "hidden"
        old["A4"] = "Secret"
        lines = [",".join(headings), *(f"{a},{b},{c},{n}%,{n:03},{f}" for a, b, c, _, n, f in rows)]
        assert values(saved(workbook)) == values("\n".join(lines).encode(), "r.csv")


def test_a_stored_number_is_never_taken_for_thousands():
    data = saved(workbook_of(["Name", "Fare"], ["Gull", 1.234], ["Tern", "9,5"]))
    for decimal in (None, ","):
        assert [row["fare"] for row in values(data, decimal=decimal)] == ["1.234", "9.5"]


def test_what_cannot_be_known_is_asked():
    workbook = workbook_of(["Name", "Fare"], ["Gull", 2])
    workbook.copy_worksheet(workbook.active).title = "Last year"
    with pytest.raises(CopyfuseError, match="2 sheets: Sheet, Last year"):
        values(saved(workbook))
    with pytest.raises(CopyfuseError, match=r"Cell B2 .* formula"):
        values(saved(workbook_of(["Name", "Fare"], ["Gull", "=1+1"])))


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("$12.5m", "12500000"),
        ("(£1.2bn)", "-1200000000"),
        ("-$40K", "-40000"),
        ("3 million", "3000000"),
        ("100m", "100m"),
        ("10⁶", "10⁶"),
    ],
)
def test_figures_with_a_scale(typed, value):
    assert plain_value(typed) == value


@pytest.mark.parametrize(
    "label", ["Total", "TOTAL:", "Average", "Avg.", "Team totals", "Total (2 firms)", "Mean"]
)
def test_a_summary_row_is_no_record(label):
    table = f"Firm,Sector,Sales\nTotal,Oil,$12.5m\nMean Beans,,$1m\n{label},,$13.5m\n"
    rows = values(table.encode(), "r.csv")
    assert [(row["firm"], row["sales"]) for row in rows] == [
        ("Total", "12500000"),
        ("Mean Beans", "1000000"),
    ]
