"""The files of one network's folder."""

from collections.abc import Sequence
from functools import cache
from importlib import resources

from ghnet.publish import panel
from ghnet.publish.folder import ExportFolder
from ghnet.publish.gexf import gexf_lines
from ghnet.publish.graphml import GraphML
from ghnet.publish.network import Network
from ghnet.publish.options import ExportOptions, Nodes
from ghnet.publish.tables import csv_text
from ghnet.publish.turnover import Turnover, waves_with_turnover
from ghnet.publish.waves import Coverage

_TABLES = {
    "actors.csv": panel.actor_lines,
    "actor_waves.csv": panel.actor_wave_lines,
    "events.csv": panel.event_lines,
    "composition.txt": panel.composition_lines,
}


def file_names(stem: str, options: ExportOptions) -> set[str]:
    """All but the waves and the manifest."""
    optional = {"artifacts.csv": options.nodes == Nodes.BOTH, f"{stem}.gexf": options.gexf, f"{stem}.png": options.plot}
    return {"waves.csv", "ties.csv", "load.R", *_TABLES, *(name for name, is_wanted in optional.items() if is_wanted)}


def write_files(
    folder: ExportFolder, stem: str, title: str, network: Network, coverages: Sequence[Coverage]
) -> list[Turnover]:
    graphml, rows = GraphML(network.nodes, network.options), panel.row_numbers(network)
    turnovers, waves = [], []
    with folder.open("ties.csv") as write_ties:
        write_ties([panel.TIES_HEADER])
        for wave, coverage, (ties, turnover) in zip(
            network.waves, coverages, waves_with_turnover(network), strict=True
        ):
            name = f"{stem}_{wave.number}.graphml"
            folder.write(name, graphml.document(ties))
            write_ties(panel.tie_lines(network, wave.number, ties, rows))
            share = None if coverage.share is None else round(coverage.share, 4)
            waves.append(
                (wave.number, name, wave.first, wave.last, int(wave.is_complete), share, *vars(turnover).values())
            )
            turnovers.append(turnover)
    header = ("wave", "file", "start", "end", "complete", "coverage", *vars(turnovers[0]))
    folder.write("waves.csv", csv_text(header, waves))
    folder.write("load.R", _loader())

    writers = {**_TABLES, "artifacts.csv": panel.artifact_lines, f"{stem}.gexf": gexf_lines}
    for name in sorted(writers.keys() & file_names(stem, network.options)):
        with folder.open(name) as write:
            write(writers[name](network))
    if network.options.plot:
        from ghnet.publish.plots.waves import draw_waves

        folder.write(f"{stem}.png", draw_waves(title, network, turnovers, coverages))
    return turnovers


@cache
def _loader() -> bytes:
    return (resources.files(__package__) / "load.R").read_bytes()
