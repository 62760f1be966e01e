"""A network over time that has been read from the warehouse, ready to look at or to write."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ghnet.publish.files import reserved_names, write_files
from ghnet.publish.folder import ExportFolder, check_folder
from ghnet.publish.graphml import GraphML
from ghnet.publish.manifest import Inputs, exported_acts, manifest_of
from ghnet.publish.network import Network
from ghnet.publish.options import ExportOptions
from ghnet.publish.repositories import Repository
from ghnet.publish.turnover import Turnover
from ghnet.publish.wave_quality import WaveQuality
from ghnet.publish.waves import Wave

if TYPE_CHECKING:
    import igraph


@dataclass(frozen=True)
class NetworkSubject:
    """What one network is about: a repository, or all of them combined."""

    key: str
    name: str
    stem: str
    folder_name: str
    repositories: Sequence[Repository]

    @property
    def identity(self) -> dict[str, object]:
        return {"name": self.name, "key": self.key}

    @property
    def coverage_keys(self) -> tuple[str, ...]:
        return tuple(sorted({repository.coverage_key for repository in self.repositories}))

    def folder_in(self, out: Path, options: ExportOptions) -> ExportFolder:
        return ExportFolder(out / self.folder_name, self.stem, reserved_names(self.stem, options), self.identity)


@dataclass(frozen=True)
class Summary:
    folder: Path
    nodes: int
    waves: list[tuple[WaveQuality, Turnover]]
    waves_left_out: list[Wave]
    outcomes: dict[str, int]
    acts_exported: int
    records_lost: int


@dataclass(frozen=True, repr=False)
class StudyNetwork:
    """It holds all of its data, and needs no warehouse."""

    subject: NetworkSubject
    content: Network
    waves: list[tuple[WaveQuality, Turnover]]
    waves_left_out: list[Wave]
    outcomes: dict[str, int]
    inputs: Inputs
    about: Mapping[str, object]
    """More for the manifest."""

    @property
    def name(self) -> str:
        return self.subject.name

    def __repr__(self) -> str:
        return f"<Network of {self.name}: {len(self.waves):,} waves of {len(self.content.nodes):,} nodes>"

    def graphs(self) -> list["igraph.Graph"]:
        """One for each wave, just as igraph would read its GraphML file."""
        import igraph

        graphml, graphs = GraphML(self.content), []
        with TemporaryDirectory() as folder:
            for number, ties in enumerate(self.content.ties_by_wave()):
                (path := Path(folder, "wave.graphml")).write_bytes(graphml.document(number, ties))
                graphs.append(igraph.Graph.Read_GraphML(str(path)))
        return graphs

    def write(self, out: Path | str) -> Summary:
        """Writes the folder that `ghnet export --out` would."""
        check_folder(Path(out))
        return self.write_into(self.subject.folder_in(Path(out), self.content.options))

    def write_into(self, folder: ExportFolder) -> Summary:
        network, count = self.content, len(self.subject.repositories)
        title = f"{count:,} repositories combined" if network.options.combine else self.name
        title += " (simulated data)" * bool(self.about["simulated"])
        with folder:
            write_files(folder, self.subject.stem, title, network, self.waves)
            qualities = [quality for quality, _ in self.waves]
            folder.publish(manifest_of(network, self.about, self.outcomes, qualities, self.inputs))
        acts, lost = exported_acts(network), self.inputs.lost_in_period
        return Summary(folder.path, len(network.nodes), self.waves, self.waves_left_out, self.outcomes, acts, lost)
