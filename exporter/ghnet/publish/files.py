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
from ghnet.publish.turnover import Turnover
from ghnet.publish.wave_quality import WaveQuality

_TABLES = {
    "actors.csv": panel.actor_lines,
    "actor_waves.csv": panel.actor_wave_lines,
    "events.csv": panel.event_lines,
    "composition.txt": panel.composition_lines,
}


def file_names(stem: str, options: ExportOptions) -> set[str]:
    """All but the waves and the manifest."""
    return {name for name, is_written in _all_files(stem, options).items() if is_written}


def reserved_names(stem: str, options: ExportOptions) -> set[str]:
    """An edited file of an earlier export must not stay beside pseudonyms, even if this export has no such file."""
    return set(_all_files(stem, options)) if options.pseudonymise else file_names(stem, options)


def _all_files(stem: str, options: ExportOptions) -> dict[str, bool]:
    return dict.fromkeys(["waves.csv", "ties.csv", "load.R", *_TABLES], True) | {
        "events.csv": not options.hides_times,
        "artifacts.csv": options.nodes == Nodes.BOTH,
        f"{stem}.gexf": options.gexf,
        f"{stem}.png": options.plot,
    }


def write_files(
    folder: ExportFolder, stem: str, title: str, network: Network, waves: Sequence[tuple[WaveQuality, Turnover]]
) -> None:
    graphml, rows = GraphML(network), panel.row_numbers(network)
    described = []
    with folder.open("ties.csv") as write_ties:
        write_ties([panel.TIES_HEADER])
        for (quality, turnover), ties in zip(waves, network.ties_by_wave(), strict=True):
            number = quality.wave.number
            name = f"{stem}_{number}.graphml"
            folder.write(name, graphml.document(number, ties))
            write_ties(panel.tie_lines(network, number, ties, rows))
            described.append(_wave_row(name, quality, turnover))
    folder.write("waves.csv", csv_text(list(described[0]), [list(wave.values()) for wave in described]))
    folder.write("load.R", _loader())

    writers = {**_TABLES, "artifacts.csv": panel.artifact_lines, f"{stem}.gexf": gexf_lines}
    for name in sorted(writers.keys() & file_names(stem, network.options)):
        with folder.open(name) as write:
            write(writers[name](network))
    if network.options.plot:
        from ghnet.publish.plots.waves import draw_waves

        folder.write(f"{stem}.png", draw_waves(title, network, waves))


def _wave_row(file: str, quality: WaveQuality, turnover: Turnover) -> dict[str, object]:
    wave, share = quality.wave, quality.coverage.share
    return {
        "wave": wave.number,
        "file": file,
        "start": wave.first,
        "end": wave.last,
        "complete": int(wave.is_complete),
        "coverage": None if share is None else round(share, 4),
        **turnover._asdict(),
        **{f"acts_{outcome}": count for outcome, count in quality.acts.by_outcome.items()},
        "missing_layers": quality.acts.missing_layers,
        "caveats": quality.caveats,
    }


@cache
def _loader() -> bytes:
    return (resources.files(__package__) / "load.R").read_bytes()
