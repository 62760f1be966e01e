"""Properties of the whole pipeline, on seeded simulations with a known answer."""

import random
from collections import Counter
from datetime import UTC, datetime

import pytest

from ghnet.simulate.eras import Era
from ghnet.simulate.files import simulate
from ghnet.simulate.world import Plan
from tests.support import ROOT, CommandLine

MARTS = sorted(path.stem for path in (ROOT / "models" / "marts").rglob("*.sql"))


def known_answer(simulation, repositories):
    return Counter(
        tuple(str(value or "") for value in act) for act in simulation.acts if act.repository in repositories
    )


def marts(study):
    study("build")
    return {mart: study.peek(f"select * from {mart} order by all") for mart in MARTS}


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "is_filtered"), [(1, False), (2, True), (3, True)])
def test_any_order_in_any_number_of_runs_twice_over_gives_one_clean_runs_marts(study, tmp_path, seed, is_filtered):
    pick = random.Random(seed)
    plan = Plan(seed, datetime(pick.choice([2012, 2020]), 12, 27, tzinfo=UTC), days=10, people=25, threads=60)
    simulation = simulate(tmp_path / "events", plan, list(Era))
    # The first repository is renamed halfway. Ask for it by either name.
    asked = [pick.choice([simulation.repositories[0], "sim-amber-auk/prototype"]), simulation.repositories[1]]
    options = [f"--repo={name}" for name in asked] * is_filtered
    clean = CommandLine(tmp_path / "clean")
    clean("load", tmp_path / "events", *options)

    files = pick.sample(simulation.files * 2, 2 * len(simulation.files))
    cuts = [0, 1, *sorted(pick.sample(range(2, len(files)), pick.randint(2, 4))), len(files)]
    for run in range(len(cuts) - 1):
        # The second repository joins the study only in the last run.
        study("load", *files[cuts[run] : cuts[run + 1]], *(options if run == len(cuts) - 2 else options[:1]))

    assert marts(study) == marts(clean)
    assert study.acts() == known_answer(simulation, simulation.repositories[: 2 if is_filtered else None])


@pytest.mark.slow
def test_a_timeline_month_is_whole_although_its_files_are_named_in_pacific_time(study, tmp_path):
    plan = Plan(4, datetime(2013, 6, 1, tzinfo=UTC), days=30, people=25, threads=60)
    simulation = simulate(tmp_path / "events", plan, [Era.TIMELINE])
    study("load", tmp_path / "events", "--from=2013-06", "--to=2013-06")
    assert study.acts() == known_answer(simulation, simulation.repositories)
    waves = study.listing("export", simulation.repositories[0], "--out", tmp_path / "out")
    assert [(wave["start"], wave["coverage"]) for wave in waves] == [("2013-06-01", "100%")]
