"""The events of the ordering corpora as reports, for the benchmarks of combining."""

import datetime
import json
from dataclasses import replace

from copyfuse.reports.dates import report_from_text


def events(data_folder, name):
    lines = (data_folder / "ordering" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def reports_of(event):
    """BASIL gives each report's date. An ECB+ report has one only if its first lines do."""
    reports = []
    for number, document in enumerate(event["documents"], 1):
        report, _ = report_from_text("\n\n".join(document["sentences"]), f"report {number}")
        if date := document.get("date"):
            report = replace(report, date=datetime.date.fromisoformat(date), time=None)
        reports.append(report)
    return reports
