"""What a Study's methods return, and what they tell its callback."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any, Literal

from ghnet.study.notebooks import arrow_table, data_frame, html_of
from ghnet.study.stored_rows import StoredRows

if TYPE_CHECKING:
    from socketserver import BaseServer

    from ghnet.network.bot_guesses import BotGuesses
    from ghnet.network.findings import Summary
    from ghnet.study.networks import StudyNetwork


@dataclass(frozen=True)
class Notice:
    kind: Literal["info", "warning", "step", "progress", "done"]
    """A `step` begins something slow, each `progress` replaces the one before, and `done` ends both."""
    text: str = ""
    share: float | None = None
    """How much is done, from 0 to 1, where that is known."""

    def __str__(self) -> str:
        return f"Warning: {self.text}" if self.kind == "warning" else self.text


@dataclass(frozen=True, repr=False)
class CommandReport:
    notices: Sequence[Notice]
    """What the command line would have said on standard error, without the progress."""

    @property
    def warnings(self) -> list[str]:
        return [notice.text for notice in self.notices if notice.kind == "warning"]

    def __repr__(self) -> str:
        """A notebook shows this, so the warnings are in it."""
        return "\n".join([f"<{type(self).__name__}>", *map(str, self.notices)])


@dataclass(frozen=True, repr=False)
class Listing(CommandReport):
    """A command's table. Its rows are named tuples, and can be read any number of times."""

    rows: StoredRows
    written: Sequence[Path] = field(default=(), kw_only=True)
    """The files or folders that the command wrote."""

    @property
    def columns(self) -> list[str]:
        return self.rows.columns

    def __iter__(self) -> Iterator[Any]:
        return iter(self.rows)

    def __len__(self) -> int:
        return self.rows.count

    def __getitem__(self, at: int | slice | str) -> Any:
        """A row, a listing of some rows, or a column's values."""
        if isinstance(at, str):
            if at not in self.columns:
                raise KeyError(f"{at!r} is none of the columns: {', '.join(self.columns)}")
            return list(map(itemgetter(self.columns.index(at)), self))
        if not isinstance(at, slice):
            if not -len(self) <= at < len(self):
                raise IndexError(f"The listing has {len(self):,} rows, so there is no row {at}.")
            return next(self.rows.starting_at(at % len(self)))
        places = range(len(self))[at]
        rising = places if places.step > 0 else places[::-1]
        rows = islice(self.rows.starting_at(rising.start), 0, len(rising) * rising.step, rising.step) if rising else ()
        ordered = rows if places.step > 0 else reversed(list(rows))
        return Listing(self.notices, StoredRows(self.columns, ordered, self.rows.types))

    def _repr_html_(self) -> str:
        return html_of(f"{len(self):,} rows", self.columns, self, len(self), map(str, self.notices))

    def __repr__(self) -> str:
        title = f"<{type(self).__name__} of {len(self):,} rows: {', '.join(self.columns)}>"
        return "\n".join([title, *(", ".join(map(str, row)) for row in islice(self, 10)), *map(str, self.notices)])

    def to_arrow(self) -> Any:
        """A `pyarrow.Table`."""
        return arrow_table(self.rows)

    def to_pandas(self) -> Any:
        """A `pandas.DataFrame`."""
        return data_frame(self.rows)


@dataclass(frozen=True, repr=False)
class LoadReport(CommandReport):
    """A scan of BigQuery's public tables reads no files, and fills in only `never_seen` and `bytes_quoted`."""

    files_read: int = 0
    files_skipped: int = 0
    events_read: int = 0
    events_kept: int = 0
    records_lost: int = 0
    hours_missing: Sequence[str] = ()
    never_seen: Sequence[str] = ()
    bytes_quoted: int = 0
    backups: Mapping[str, int] = field(default_factory=dict)
    """The threads in the backup of each repository."""


@dataclass(frozen=True, repr=False)
class ForgetReport(CommandReport):
    files: int
    events: int = 0


@dataclass(frozen=True, repr=False)
class SyncReport(CommandReport):
    fetched: Mapping[str, Mapping[str, int]]
    """For each repository, how many things of each kind were new or had changed."""
    calls: int


@dataclass(frozen=True)
class RepositoryHistory:
    """How reading one repository's git history ended. The counts are of what is stored, also after a failure."""

    name: str
    outcome: str
    reason: str | None
    commits: int
    new_commits: int
    changes: int
    notes: Sequence[str]


@dataclass(frozen=True, repr=False)
class HistoryReport(CommandReport):
    repositories: Sequence[RepositoryHistory]

    @property
    def failed(self) -> list[RepositoryHistory]:
        return [repository for repository in self.repositories if repository.outcome != "read"]


@dataclass(frozen=True, repr=False)
class EnrichReport(CommandReport):
    queued: int
    calls_needed: int
    outcomes: Mapping[str, int]


@dataclass(frozen=True, repr=False)
class CrawlReport(Listing):
    calls: int
    is_finished: bool


@dataclass(frozen=True, repr=False)
class ExportReport(Listing):
    """It has a row for each network and wave."""

    summaries: "Sequence[Summary]"
    bot_guesses: "BotGuesses"


@dataclass(frozen=True, repr=False)
class DemoReport(ExportReport):
    workspace: Path
    report: Path


@dataclass(frozen=True, repr=False)
class PageReport(CommandReport):
    file: Path
    headlines: Sequence[str]
    """What changed most, as the page opens with it."""


@dataclass(frozen=True, repr=False)
class BundleReport(CommandReport):
    file: Path
    repositories: Sequence[str]
    """All whose rows it holds."""


class NetworkList(list["StudyNetwork"], CommandReport):
    def __init__(self, notices: Sequence[Notice], networks: "Sequence[StudyNetwork]") -> None:
        list.__init__(self, networks)
        CommandReport.__init__(self, notices)

    def _repr_html_(self) -> str:
        rows = ((network.name, len(network.content.waves), len(network.content.nodes)) for network in self)
        return html_of(f"{len(self):,} networks", ("name", "waves", "nodes"), rows, len(self), map(str, self.notices))


@dataclass(frozen=True, repr=False)
class CommunitiesReport(Listing):
    modularity: float | None


@dataclass(frozen=True, repr=False)
class GraphReport(CommandReport):
    folder: Path


@dataclass(frozen=True, repr=False)
class TallyReport(CommandReport):
    counts: Mapping[str, int]
    """The texts read from each file, or for each host the articles read or the names asked about."""


@dataclass(frozen=True, repr=False)
class MiningReport(CommandReport):
    outcomes: Mapping[str, int]
    new_commits: int


@dataclass(frozen=True, repr=False)
class RunningExplorer(CommandReport):
    """The web page, which is served in the background until `stop` or the end of a `with` block."""

    address: str
    warehouse: str
    _server: "BaseServer"
    _thread: Thread
    _tidy_up: Callable[[], None]

    def wait(self) -> None:
        """Serves until Ctrl-C."""
        with self, suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                self._thread.join(1)

    def stop(self) -> None:
        self._server.shutdown()
        self._thread.join()
        self._tidy_up()

    def __enter__(self) -> "RunningExplorer":
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{self.address}"
