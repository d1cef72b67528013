"""Three made-up reports of one fire, for the board."""

REPORTS = {
    "Harbour Post": """\
12 March 2024

A fire broke out on a car ferry in Wendmouth harbour on Tuesday, injuring 12 people.

The blaze started in the engine room shortly after dawn, the coastguard said. All 140 passengers \
were taken off by lifeboat.

Captain Ines Marlow praised her crew for staying calm. The ferry was built in 1987.

The harbour will stay closed until Friday.
""",
    "Coast Radio": """\
03/12/2024

A fire on a car ferry in Wendmouth harbour injured 14 people on Tuesday.

The coastguard said the blaze started in the engine room. All 140 passengers were taken off within \
an hour.

Firefighters from three towns fought the fire for five hours. Fishing boats have been sent to \
Saltby, ten miles along the coast.
""",
    "Evening Star": """\
13 March 2024

A car ferry caught fire in Wendmouth harbour on Tuesday, injuring 14 people.

The blaze started in the engine room, according to the coastguard. A fuel pipe on the ferry was \
replaced in January, repair records show.

The harbour will stay closed until Friday, the port authority said. Island schools have cancelled \
their trips to the mainland.
""",
}


def write_reports(folder):
    paths = [folder / f"{name}.txt" for name in REPORTS]
    for path, text in zip(paths, REPORTS.values(), strict=True):
        path.write_text(text, "utf-8")
    return paths
