"""`ghnet demo`."""

import json
import shlex
import shutil
from pathlib import Path
from typing import Annotated

import typer


def demo(
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="Gets the demo's workspace and networks.")] = Path(
        "ghnet-demo"
    ),
) -> None:
    """Run the whole job on simulated events, offline, in a workspace of its own."""
    from ghnet import project
    from ghnet.atomic_write import sole_writer
    from ghnet.cli.exporting import export_networks
    from ghnet.cli.load_options import LoadOptions
    from ghnet.cli.loading import load_events
    from ghnet.cli.marts import build_marts
    from ghnet.cli.output import say
    from ghnet.collect.github.crawl.rows import RepositoryFacts
    from ghnet.collect.github.rows import Lookup
    from ghnet.collect.landing import Landing
    from ghnet.publish.options import ExportOptions
    from ghnet.simulate.files import simulate
    from ghnet.simulate.world import Plan
    from ghnet.warehouse.duckdb import DuckDBWarehouse
    from ghnet.workspace import Workspace

    workspace = Workspace((out / "workspace").resolve())
    warehouse, events = DuckDBWarehouse(workspace), workspace.cache / "simulated"
    say("This demo's data is simulated: a year of three invented repositories, and what the API would add.")
    workspace.cache.mkdir(parents=True, exist_ok=True)
    with sole_writer(events):
        try:
            simulation = simulate(events, Plan())
            load_events(warehouse, LoadOptions(paths=[events], is_simulated=True))
        finally:
            shutil.rmtree(events, ignore_errors=True)
    with workspace.writing(), warehouse.writing() as connection, Landing(connection) as landing:
        lookups = (
            Lookup("commit", f"r{repository}", sha, "found", Plan().end, author, login)
            for repository, sha, author, login in simulation.commit_authors
        )
        landing.add("landing_github_lookups", lookups)
        for identifier, name, sizes in simulation.languages:
            languages = json.dumps([{"name": language, "bytes": size} for language, size in sizes.items()])
            facts = RepositoryFacts(identifier, name, None, name.partition("/")[0], languages)
            landing.add("landing_github_repositories", [facts])
    build_marts(warehouse)
    export_networks(warehouse, simulation.repositories, ExportOptions(plot=True), out / "networks")

    root, cache, dbt_project = (shlex.quote(str(path)) for path in (workspace.root, workspace.cache, project.ROOT))
    say(
        "\nTo look further into the simulated data:\n"
        f"  export GHNET_WORKSPACE={root}\n"
        "  ghnet explore\n"
        "  ghnet status\n"
        "  ghnet series --plot\n"
        "  ghnet influence\n"
        "  ghnet communities --summary\n"
        '  ghnet sql "select kind, outcome, count(*) from interactions group by all order by all"\n'
        f"  dbt test --project-dir {dbt_project} --profiles-dir {cache} "
        f"--target-path {root}/target --log-path {root}/logs\n"
        "Unset GHNET_WORKSPACE before you start a study."
    )
