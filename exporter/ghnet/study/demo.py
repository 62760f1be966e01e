"""The whole job on simulated events."""

import json
from dataclasses import replace
from pathlib import Path

from ghnet.collect.github.crawl.rows import RepositoryFacts
from ghnet.collect.github.rows import Lookup
from ghnet.collect.history.stored import land_history, stored_readings
from ghnet.collect.landing import Landing
from ghnet.errors import GhnetError
from ghnet.options import ExportOptions
from ghnet.options.commands import LoadOptions, Target
from ghnet.simulate.files import Simulation, simulate
from ghnet.simulate.history import simulate_histories
from ghnet.simulate.world import Plan
from ghnet.study.command import Command
from ghnet.study.exporting import export_networks
from ghnet.study.loading import load_events
from ghnet.study.reports import DemoReport
from ghnet.warehouse.dbt_process import started_early
from ghnet.warehouse.parts import CORE
from ghnet.workspace.disk import remove_folder, sole_writer
from ghnet.workspace.folder import Workspace


def demo(command: Command, out: Path) -> DemoReport:
    workspace = Workspace((out / "workspace").resolve())
    command, events = replace(command, workspace=workspace, target=Target.DUCKDB), workspace.cache / "simulated"
    command.say("This demo's data is simulated: a year of three invented repositories, and what the API would add.")
    workspace.cache.mkdir(parents=True, exist_ok=True)
    with started_early(command.target):
        with sole_writer(events):
            _mark_simulated(command)
            try:
                simulation = simulate(events, Plan(), is_zipped=True)
                load_events(command, LoadOptions(paths=[events], cut_for=simulation.repositories))
            finally:
                remove_folder(events)
        _land_what_the_api_adds(command, simulation)
        land_simulated_histories(command, Plan())
        command.build([CORE])
    exported = export_networks(command, simulation.repositories, ExportOptions(), out / "networks")
    return DemoReport(**vars(exported), workspace=workspace.root)


def _land_what_the_api_adds(command: Command, simulation: Simulation) -> None:
    with command.writing() as connection, Landing(connection) as landing:
        lookups = (
            Lookup("commit", f"r{repository}", sha, "found", Plan().end, author, login)
            for repository, sha, author, login in simulation.commit_authors
        )
        landing.add("landing_github_lookups", lookups)
        for identifier, name, sizes in simulation.languages:
            languages = json.dumps([{"name": language, "bytes": size} for language, size in sizes.items()])
            facts = RepositoryFacts(identifier, name, None, name.partition("/")[0], languages)
            landing.add("landing_github_repositories", [facts])


def land_simulated_histories(command: Command, plan: Plan) -> None:
    """Builds nothing, and needs no git."""
    with command.writing() as connection:
        for history in simulate_histories(plan, command.workspace.address_secret()):
            land_history(connection, history)


def _mark_simulated(command: Command) -> None:
    with command.writing() as connection:
        if "simulated" not in connection.state():
            if any(connection.query("select file_key from landing_receipts limit 1")) or stored_readings(connection):
                raise GhnetError(f"{command.workspace.root} holds a study. Give the demo another folder with --out.")
            connection.set_state(simulated="yes")
