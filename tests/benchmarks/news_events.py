"""The events of the ordering corpora as reports, for the benchmarks of combining."""

import datetime
import json
from dataclasses import replace

from copyfuse.reports.dates import report_from_text

LONGEST_QUOTATION = 500  # characters


def events(data_folder, name):
    lines = (data_folder / "ordering" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def _text(sentences):
    """A paragraph for each sentence, but for those that the corpus split inside a quotation."""
    paragraphs = []
    for sentence in sentences:
        last = paragraphs[-1] if paragraphs else ""
        is_open = last.count("“") > last.count("”") or last.count('"') % 2
        if is_open and not sentence.startswith(("“", '"')) and len(last) < LONGEST_QUOTATION:
            paragraphs[-1] += f" {sentence}"
        else:
            paragraphs.append(sentence)
    return "\n\n".join(paragraphs)


def reports_of(event):
    """BASIL gives each report's date. An ECB+ report has one only if its first lines do."""
    reports = []
    for number, document in enumerate(event["documents"], 1):
        report, _ = report_from_text(_text(document["sentences"]), f"report {number}")
        if date := document.get("date"):
            report = replace(report, date=datetime.date.fromisoformat(date), time=None)
        reports.append(report)
    return reports
