"""The files of one network's folder."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import resources

from ghnet.network.measures.waves import Measured, WaveMeasures
from ghnet.network.rows import Network, Turnover
from ghnet.network.wave_quality import WaveQuality
from ghnet.network.wave_ties import changes_by_wave
from ghnet.options import ExportOptions, Nodes
from ghnet.publish import panel
from ghnet.publish.folder import ExportFolder
from ghnet.publish.gexf import gexf_lines
from ghnet.publish.graphml import GraphML
from ghnet.publish.tables import csv_text

METHODS = "methods.md"
_ALWAYS = ("waves.csv", "measures.csv", "ties.csv", "actors.csv", "actor_waves.csv", "composition.txt", "load.R")
_TURNOVER = ("people", "present", "ties", "created", "dropped", "jaccard", "jaccard_present")


def file_names(stem: str, options: ExportOptions) -> set[str]:
    """All but the waves and the manifest."""
    return {name for name, is_written in _all_files(stem, options).items() if is_written}


def reserved_names(stem: str, options: ExportOptions) -> set[str]:
    """An edited file of an earlier export must not stay beside pseudonyms, even if this export has no such file."""
    return set(_all_files(stem, options)) if options.pseudonymise else file_names(stem, options)


def _all_files(stem: str, options: ExportOptions) -> dict[str, bool]:
    return dict.fromkeys((*_ALWAYS, METHODS), True) | {
        "events.csv": not options.hides_times,
        "artifacts.csv": options.nodes == Nodes.BOTH,
        "attribute_types.csv": options.has_people and options.attributes is not None,
        f"{stem}.gexf": options.gexf,
        f"{stem}.png": options.plot,
        f"{stem}_measures.png": options.plot,
    }


def write_files(folder: ExportFolder, stem: str, title: str, network: Network, measured: Measured) -> None:
    options, graphml, tie_lines = network.options, GraphML(network), panel.TieLines(network)
    described = []
    with folder.open("ties.csv") as write_ties:
        write_ties([panel.TIES_HEADER])
        for (quality, turnover), layers in zip(measured.waves(), changes_by_wave(network), strict=True):
            number = quality.wave.number
            name = f"{stem}_{number}.graphml"
            folder.write(name, graphml.document(number, layers))
            write_ties(text for changes in layers for text in tie_lines.of(number, changes))
            described.append({"wave": number, "file": name} | wave_row(quality, turnover, options))
    # In cumulative waves they hold a line for every tie.
    del graphml, tie_lines
    folder.write("waves.csv", csv_text(list(described[0]), [list(wave.values()) for wave in described]))
    folder.write("measures.csv", csv_text(WaveMeasures._fields, measured.measures))
    folder.write("load.R", _loader())

    writers: dict[str, Callable[[Network], Iterator[str]]] = {
        "actors.csv": panel.actor_lines,
        "actor_waves.csv": partial(panel.actor_wave_lines, qualities=measured.by_rule),
        "artifacts.csv": panel.artifact_lines,
        "attribute_types.csv": panel.attribute_lines,
        "composition.txt": panel.composition_lines,
        "events.csv": panel.event_lines,
        f"{stem}.gexf": gexf_lines,
    }
    for name in sorted(writers.keys() & file_names(stem, options)):
        with folder.open(name) as write:
            write(writers[name](network))
    if options.plot:
        from ghnet.publish.plots.measures import draw_measures
        from ghnet.publish.plots.waves import draw_waves

        folder.write(f"{stem}.png", draw_waves(title, network, measured.waves(options.ties[0])))
        folder.write(f"{stem}_measures.png", draw_measures(title, measured.measures))


def wave_row(quality: WaveQuality, turnover: Turnover, options: ExportOptions) -> dict[str, object]:
    wave = quality.wave
    commits = quality.commits if options.uses_history else None
    return {
        "wave": wave.number,
        "start": wave.first,
        "end": wave.last,
        "complete": int(wave.is_complete),
        "coverage": quality.share,
        **{name: getattr(turnover, name) for name in _TURNOVER},
        **{f"acts_{name}": count for name, count in quality.acts.items()},
        "missing_layers": quality.verdict.missing_layers,
        "caveats": quality.caveats,
        **({"commits": commits.total, "linked_share": commits.linked_share} if commits else {}),
        **({"relative_wave": wave.relative} if options.around else {}),
        **({"release": wave.release} if options.breaks and options.breaks.patterns else {}),
    }


@cache
def _loader() -> bytes:
    return (resources.files(__package__) / "load.R").read_bytes()
