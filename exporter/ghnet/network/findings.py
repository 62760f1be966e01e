"""A network over time as it has been read from the warehouse, with all that is known about it."""

import hashlib
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, fields
from pathlib import Path
from typing import cast

from ghnet.network.attributes import AttributeFindings
from ghnet.network.histories import HistoryInputs
from ghnet.network.hub_files import HubFiles
from ghnet.network.measures.waves import Measured, WaveMeasures
from ghnet.network.repositories import NetworkSubject
from ghnet.network.rows import LineTies, Network, Turnover
from ghnet.network.thread_notes import ThreadNote
from ghnet.network.wave_quality import WaveQuality
from ghnet.network.waves import Wave
from ghnet.warehouse.base import Row

# A year has 8,760 files, which would outweigh the networks in each of hundreds of folders.
_FILES_LISTED = 200


class Inputs:
    """From rows of inputs.sql: every file read for a network, since any of them may name an author."""

    def __init__(self, rows: Sequence[Row]) -> None:
        files, self.sources = list(dict.fromkeys(row[1:-1] for row in rows)), {row[-1] for row in rows}
        self.lost_in_period = sum(lost for _, _, _, _, lost, is_in_period in files if is_in_period)
        self.records_lost = {name: lost for name, _, _, _, lost, _ in files if lost}
        listing = "".join(sorted(f"{name} {fingerprint}\n" for name, fingerprint, *_ in files))
        columns = ("file", "fingerprint", "state", "events", "records_lost")
        self.summary = {
            "count": len(files),
            "events": sum(file[3] for file in files),
            "sha256": hashlib.sha256(listing.encode()).hexdigest(),
            "files": [dict(zip(columns, file, strict=False)) for file in files[:_FILES_LISTED]],
            "files_not_listed": max(len(files) - _FILES_LISTED, 0),
        }


@dataclass(frozen=True, kw_only=True)
class Findings:
    """What reading a network found, apart from its nodes and ties."""

    measured: Measured
    waves_left_out: list[Wave]
    outcomes: dict[str, int]
    acts_by_rule: Mapping[str, int]
    """The acts behind the ties."""
    line_ties: LineTies | None
    history: HistoryInputs | None
    thread_notes: Sequence[ThreadNote]
    hub_files: HubFiles | None
    totals: Sequence[WaveQuality]
    """Waves that have each day of the period once, so that their counts add up."""
    attributes: AttributeFindings | None

    @property
    def waves(self) -> list[tuple[WaveQuality, Turnover]]:
        return self.measured.waves()


@dataclass(frozen=True)
class Summary(Findings):
    """What is left of a network once it is written."""

    folder: Path
    key: str
    repositories: int
    nodes: int
    unlinked_nodes: int
    """Authors of commits who are linked to no account."""
    records_lost: int
    parts_not_fetched: int
    with_betweenness: Set[str]


@dataclass(frozen=True, repr=False)
class ReadNetwork(Findings):
    subject: NetworkSubject
    content: Network
    inputs: Inputs
    about: Mapping[str, object]
    """More for the manifest."""

    @property
    def name(self) -> str:
        return self.subject.name

    @property
    def title(self) -> str:
        options, title = self.content.options, self.name
        if options.is_combined:
            title = f"{len(self.subject.repositories):,} repositories{' combined' if options.combine else ''}"
        return f"{title} (simulated data)" if self.about["simulated"] else title

    @property
    def measures(self) -> list[WaveMeasures]:
        """The rows of measures.csv."""
        return self.measured.measures

    def summary(self, folder: Path | None = None) -> Summary:
        return Summary(
            folder=folder or Path(self.subject.folder_name),
            key=self.subject.key,
            repositories=len(self.subject.repositories),
            nodes=len(self.content.nodes),
            unlinked_nodes=sum(not node.is_linked for node in self.content.nodes),
            records_lost=self.inputs.lost_in_period,
            parts_not_fetched=cast(int, self.about.get("parts_not_fetched", 0)),
            with_betweenness=self.content.with_betweenness,
            **{field.name: getattr(self, field.name) for field in fields(Findings)},
        )
