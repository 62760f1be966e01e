"""Wiring `ghnet graph` to a workspace."""

from dataclasses import asdict
from pathlib import Path

from ghnet.cli.graph_report import report_scope
from ghnet.cli.graph_runs import stored
from ghnet.cli.output import say, warn
from ghnet.compute.runs import Partition, Ranking
from ghnet.compute.selecting import NothingThere, select
from ghnet.publish.graph.files import PAIRS_AT_MOST, write_graph
from ghnet.warehouse.base import Warehouse


def export_graph(warehouse: Warehouse, ranking: Ranking, partition: Partition, out: Path) -> None:
    runs = [stored(warehouse, ranking)]
    try:
        runs.append(stored(warehouse, partition))
    except NothingThere as error:
        warn(f"The graph has no communities. {error}")
    with warehouse.reading() as connection:
        described = ("scope", "basis", "algorithm", "seed", "modularity", "fingerprint")
        about = {
            "simulated": "simulated" in connection.state(),
            "runs": [{name: value for name, value in asdict(run).items() if name in described} for run in runs],
            "weights": dict(sorted(connection.query("select distinct kind, weight from relations"))),
            "warnings": report_scope(connection, ranking.scope, runs[0].basis),
        }
        selection = select(connection, ranking.scope)
        folder, left_out = write_graph(connection, selection, (ranking.key, partition.key), about, out)
    if left_out:
        warn(
            f"Acquaintances and KNOWS are left out: there are up to {left_out:,}, and the limit is {PAIRS_AT_MOST:,}. "
            "The scores count them all. To get the pairs too, narrow the graph by repository, language or period."
        )
    say(f"Wrote {folder}")
