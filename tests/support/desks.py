"""Made-up desks with known habits: their records, and the stories that they publish."""

import csv
import io
import random

FIRST = "Ada Bram Cleo Dara Emil Fenna Gus Hana Ivo Juno Kit Lev".split()  # noqa: SIM905
LAST = "Okafor Lind Marsh Novak Ortiz Pike Quill Roos Sato Tam Ueda Voss".split()  # noqa: SIM905
STATES = {"MD": "Maryland", "NY": "New York", "TX": "Texas"}


def as_csv(rows, **options):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), **{"lineterminator": "\n"} | options)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def games(count=30, seed=0):
    """Points are reported from 15 up, with that player's rebounds. Fouls never are."""
    chance, rows = random.Random(seed), []
    for game in range(count):
        venue = chance.choice(["Harbour Hall", "Mill Arena"])
        names = zip(chance.sample(FIRST, 6), chance.sample(LAST, 6), strict=True)
        players = [
            {
                "Game": f"g{game}",
                "Venue": venue,
                "Player": f"{first} {last}",
                "PTS": chance.randint(4, 25),
                "REB": chance.randint(2, 9),
                "Fouls": chance.randint(2, 5),
            }
            for first, last in names
        ]
        lines = [
            f"{p['Player']} scored {p['PTS']} points. She added {p['REB']} rebounds."
            for p in players
            if p["PTS"] >= 15
        ]
        story = " ".join([f"The crowd at {venue} saw a close game.", *lines])
        rows += [player | {"Text": story} for player in players]
    return rows


def results(count=60, seed=0):
    """Revenue is rounded, the state is spelled out, and only banks have their staff reported."""
    chance, rows = random.Random(seed), []
    for number in range(count):
        row = {
            "Company": f"{LAST[number % 12]} {FIRST[number // 12]}works",
            "Sector": chance.choice(["Bank", "Retail"]),
            "State": chance.choice(list(STATES)),
            "Revenue": chance.randint(11000, 99000) / 10,
            "Staff": chance.randint(1100, 9000),
            "Debt": chance.randint(100, 900) / 10,
        }
        story = (
            f"{row['Company']}, of {STATES[row['State']]}, said revenue rose to "
            f"${row['Revenue'] / 1000:.1f} billion."
        )
        rows.append(
            row | {"Text": story + f" It employs {row['Staff']:,}." * (row["Sector"] == "Bank")}
        )
    return rows
