"""The whole job on simulated events."""

import json
from dataclasses import replace
from pathlib import Path

from ghnet.collect.github.crawl.rows import RepositoryFacts
from ghnet.collect.github.rows import Lookup
from ghnet.collect.history.stored import land_history, stored_readings
from ghnet.collect.landing import Landing
from ghnet.errors import GhnetError
from ghnet.inputs.periods import Period
from ghnet.options import ExportOptions
from ghnet.options.commands import LoadOptions, ReportArguments, Target
from ghnet.simulate.files import Simulation, simulate
from ghnet.simulate.history import simulate_histories
from ghnet.simulate.world import Plan
from ghnet.study.command import Command
from ghnet.study.exporting import export_networks
from ghnet.study.loading import load_events
from ghnet.study.reporting import report
from ghnet.study.reports import DemoReport, Notice
from ghnet.warehouse.dbt_process import started_early
from ghnet.warehouse.parts import CORE
from ghnet.workspace.disk import remove_folder, sole_writer
from ghnet.workspace.folder import Workspace


def demo(command: Command, out: Path) -> DemoReport:
    workspace = Workspace((out / "workspace").resolve())
    told, events = command, workspace.cache / "simulated"
    told.say("This demo's data is simulated: a year of three invented repositories.")

    def show_progress(notice: Notice) -> None:
        """What each step would say of invented data is of no use to anyone."""
        if notice.kind != "info" and told.on_notice:
            told.on_notice(notice)

    command = replace(told, workspace=workspace, target=Target.DUCKDB, on_notice=show_progress, notices=[])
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
    asked = ReportArguments(repositories=simulation.repositories, period=Period(), out=out / "report.html")
    page = report(command, asked)
    told.say(f"Made a workspace, {len(exported.summaries)} networks in monthly waves, and a report, in {out}")
    return DemoReport(**vars(exported) | {"notices": told.notices}, workspace=workspace.root, report=page.file)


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
