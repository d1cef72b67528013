"""An invented story with something in it for every kind of suggestion."""

CHOPPY = "Renée Faure joined the port in 2004. She became its director in 2015."
FUSED = "Renée Faure joined the port in 2004 and became its director in 2015."
PADDED = "Divers worked through two nights in order to clear the channel for the fishing fleet."
ASIDE = (
    "The breakwater, which was rebuilt with granite from a quarry in Norway, will be closed to "
    "walkers and anglers from the first week of March until the end of the summer season."
)
TWO_POINTS = (
    "The storm tore the roofs from four warehouses on the north quay during the night, and the "
    "tide carried a trawler across the coast road into the car park of a supermarket."
)
REPEATED = "The storm caused damage worth £4m to the port of Saltby."

STORY = "\n\n".join(
    [
        "Saltby counts the cost",
        f"{REPEATED} Nobody was hurt.",
        TWO_POINTS,
        CHOPPY,
        PADDED,
        ASIDE,
        f"Insurers will visit on Monday. {REPEATED}",
        "A café on the promenade reopened on Friday. It served soup to volunteers all day.",
        "Ferries will run from Harwich for a month.",
    ]
)
