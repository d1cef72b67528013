"""A small made-up archive: a sure edit of each kind, three in doubt, and three files to skip."""

STORIES = {
    "bridge": (
        "The harbour bridge opened in May. It cost four million euros. Ferry crews, who fear "
        "losing their jobs, walked out on Monday. The council will, after a long and bitter "
        "debate, raise the tolls next year.",
        "The harbour bridge, which cost four million euros, opened in May. Ferry crews walked out "
        "on Monday. They fear losing their jobs. The council will raise the tolls next year.",
    ),
    "flood": (
        "The river burst its banks at Millford on Tuesday night. Water poured into about forty "
        "homes in the old town. The river last flooded Millford in 1998. Engineers will inspect "
        "the banks on Friday.",
        "The river burst its banks at Millford on Tuesday night, swamping <b>homes</b>. The river "
        "last flooded Millford in 1998. Engineers will inspect the banks on Friday.",
    ),
    "museum": (
        "The museum has bought a portrait of the town's first mayor. An auction in Leeds ended "
        "after ten minutes. The portrait will hang in the east gallery.",
        "The museum has bought a portrait of the town's first mayor at auction. The portrait will "
        "hang in the east gallery.",
    ),
    "storm": (
        "The storm formed off the coast on Friday. It then drifted north.",
        "The storm formed off the coast on Friday, heading north.",
    ),
}


def write_archive(folder, stories=STORIES):
    files = {"filed/spiked.txt": "It never ran.", "published/scan.pdf": "%PDF-"}
    files |= {"filed/broken.docx": "PK\x03\x04", "published/broken.docx": "PK\x03\x04"}
    for name, (filed, published) in stories.items():
        files |= {f"filed/{name}.txt": filed, f"published/{name}.txt": published}
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
