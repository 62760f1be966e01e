"""Writing a simulated world as hourly archive files."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from zipfile import ZipFile, ZipInfo
from zoneinfo import ZoneInfo

import msgspec
from isal import igzip

from ghnet.simulate.eras import Era, Record, commit_sha, is_recorded, render
from ghnet.simulate.known_acts import Act, known_acts
from ghnet.simulate.world import Happening, Plan, World


@dataclass(frozen=True)
class Simulation:
    files: list[Path]
    repositories: list[str]
    acts: list[Act]
    """As the archive alone shows them."""
    commit_authors: list[tuple[int, str, int, str]]
    """What the API would add: a repository's id, a commit, and its author's id and login."""
    languages: list[tuple[int, str, dict[str, int]]]
    """Also from the API: a repository's id and name, and its languages' bytes."""


def simulate(folder: Path, plan: Plan, eras: Sequence[Era] = (Era.API,), is_zipped: bool = False) -> Simulation:
    """Write every hour of the plan, each in the shape of one of the eras. One zip of them is quicker to load."""
    # The timeline has no actor ids, so nothing in it could link a person's two names.
    is_timeline = set(eras) == {Era.TIMELINE}
    world = World(replace(plan, rename_people=False) if is_timeline else plan)
    by_hour: defaultdict[datetime, list[Happening]] = defaultdict(list)
    for happening in world.happenings():
        by_hour[happening.at.replace(minute=0, second=0)].append(happening)

    pick = random.Random(plan.seed)
    written: list[tuple[Happening, Era]] = []
    records: defaultdict[str, list[Record]] = defaultdict(list)
    for step in range(plan.days * 24):
        hour, era = plan.start + timedelta(hours=step), pick.choice(eras)
        named = hour.astimezone(ZoneInfo("America/Los_Angeles")) if is_timeline and hour.year < 2015 else hour
        for happening in (*by_hour[hour], world.background(hour)):
            shape = Era.API if happening.shows_ids and era == Era.TIMELINE else era
            if is_recorded(happening, shape):
                written.append((happening, shape))
                records[f"{named:%Y-%m-%d}-{named.hour}.json.gz"].append(render(happening, shape))

    folder.mkdir(parents=True, exist_ok=True)
    encode = msgspec.json.Encoder().encode_lines
    files = [folder / "hours.zip"] if is_zipped else [folder / name for name in records]
    if is_zipped:
        with ZipFile(files[0], "w") as hours:
            for name, found in records.items():
                hours.writestr(ZipInfo(name.removesuffix(".gz")), encode(found))
    else:
        for file, found in zip(files, records.values(), strict=True):
            file.write_bytes(igzip.compress(encode(found), mtime=0))
    names = [repository.name for repository in world.repositories]
    authors = [
        (h.repository.id, commit_sha(h), h.other.id, h.other.name)
        for h, _ in written
        if h.what == "commit_comment" and h.other
    ]
    languages = [(found.id, found.name, world.languages_of(found)) for found in world.repositories]
    return Simulation(files, names, known_acts(written), authors, languages)
