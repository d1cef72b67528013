"""Three invented reports of one event."""

import datetime

from copyfuse.reports.report import Report

WIRE = Report(
    "wire",
    "SKARVIK (Nordwire) - A ferry sank off the port of Skarvik on Monday, killing 12 people. "
    "Rescuers pulled 40 passengers from the water.\n\n"
    "Harbour master Ingrid Halvorsen said the ferry had left in a storm. "
    "She has closed the port until Friday.\n\nSign up for our newsletter.",
    datetime.date(2024, 3, 4),
)
HERALD = Report(
    "herald",
    "A crowded ferry sank off Skarvik on Monday, killing 15 people. "
    "Police arrested the captain, Tomas Berg, on Tuesday. He denies any wrongdoing.\n\n"
    "Forty passengers were pulled from the water by rescuers.",
    datetime.date(2024, 3, 5),
)
RADIO = Report(
    "radio",
    "A ferry sank near Skarvik on Monday. The ferry was built in 1974.\n\n"
    "Harbour master Ingrid Halvorsen said the ferry had sailed in a storm. "
    "Divers will search the wreck on Wednesday.",
    datetime.date(2024, 3, 6),
)
REPORTS = (WIRE, HERALD, RADIO)
LIBRARY = Report("library", "The council approved a library budget on Monday. Loans rose in May.")
