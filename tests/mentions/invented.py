"""A workspace of the invented passages."""

import csv
import json

from tests.mentions.passages import PASSAGES, SURVEY


def scan_invented(study, folder):
    lines = (json.dumps({"id": f"p{number}", "text": text}) for number, text in enumerate(PASSAGES))
    (folder / "passages.jsonl").write_text("\n".join(lines))
    with (folder / "survey.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("id", "code", "who"), *((f"s{n}", *cells) for n, cells in enumerate(SURVEY))])
    study("mentions", "scan", folder / "passages.jsonl")
    study("mentions", "scan", folder / "survey.csv", "--repo-column=code", "--owner-column=who")
