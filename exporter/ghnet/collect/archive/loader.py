"""Deciding which files to read, until every receipt covers what was asked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ghnet.collect.archive.known_files import KnownFiles
from ghnet.collect.archive.ledger import Ledger
from ghnet.collect.archive.reader import FileReading, Job, LoadLocations, read_source
from ghnet.collect.archive.receipts import PATHS_VERSION, Failure, FinishedFile, Receipt
from ghnet.collect.archive.scopes import ALL, LoadScope, Renames
from ghnet.collect.archive.sources import Source, expected_bytes, size_in
from ghnet.collect.archive.term_index import may_mention
from ghnet.errors import GhnetError
from ghnet.warehouse.base import Connection, Warehouse
from ghnet.warehouse.queries import read_query
from ghnet.workspace.workers import Pool, cores

# For each core, as stored. The parser reads that much gzip in about the second that the skimmer takes to start.
_BYTES_WORTH_SKIMMING = 80_000_000
_DOWNLOADS_AT_ONCE = 6
_SERVER_FAULTS_IN_A_ROW = 12
_FILES_FOR_NEAR_NAMES = 24

Asked = frozenset[str] | None
"""Repository names, or None for all."""


@dataclass(frozen=True)
class LoadRequest:
    sources: Sequence[Source]
    asked: Asked
    places: LoadLocations
    reload: bool = False
    forks_only: bool = False
    optional: frozenset[str] = frozenset()
    """The locations that may turn out to hold something other than events."""
    named: frozenset[str] = frozenset()
    """Of the repositories asked for, those that this load names. The others are the rest of the study."""


@dataclass
class Report:
    read: dict[int, Receipt] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)
    skipped: int = 0
    events_replaced: int = 0
    """Of earlier versions of the whole hours read."""
    passed_over: list[str] = field(default_factory=list)
    gone: set[str] = field(default_factory=set)
    """Earlier files that should be read again but are no longer there."""
    remainders: Counter[str] = field(default_factory=Counter)
    """By location, the events that stay although the file no longer has them."""
    rivals: list[Receipt] = field(default_factory=list)
    """Files from elsewhere, with other content for an hour that was read."""
    unseen: set[str] = field(default_factory=set)
    near_names: set[str] = field(default_factory=set)

    def extend(self, later: "Report") -> None:
        """With that of a load of further files."""
        self.read |= later.read
        self.failures += later.failures
        self.skipped += later.skipped
        self.events_replaced += later.events_replaced
        self.unseen &= later.unseen


class ProgressDisplay(Protocol):
    def start(self, sources: Sequence[Source], is_rereading: bool) -> None: ...

    def bytes_read(self, total: int) -> None: ...

    def file_done(self) -> None: ...


def load(warehouse: Warehouse, request: LoadRequest, progress: ProgressDisplay) -> Report:
    has_downloads = not all(source.is_local for source in request.sources)
    workers = max(cores(), _DOWNLOADS_AT_ONCE) if has_downloads else cores()
    with Pool(read_source, workers, len(request.sources)) as pool, warehouse.writing() as connection:
        return _Load(connection, request, progress).run(pool)


class _Load:
    def __init__(self, connection: Connection, request: LoadRequest, progress: ProgressDisplay) -> None:
        self._connection = connection
        self._request = request
        self._progress = progress
        self._ledger = Ledger(connection)
        self._known = KnownFiles(self._ledger)
        self._renames = Renames()
        self._gone: set[int] = set()
        self._failed: set[int] = set()
        self._report = Report(unseen={term for term in request.asked or () if not term.isdigit()})
        self._server_faults = 0

    def run(self, pool: Pool[Job, FileReading]) -> Report:
        named = self._known.identify(self._named_sources())
        wanted = self._earlier_sources() | {source: self._widened(source) for source in named}
        if self._request.asked or any(wanted.values()):
            self._learn_landed_names(wanted)
        forced = {source for source in named if self._request.reload or self._has_changed(source)}
        forced |= self._lacking_forgotten(named, wanted)
        is_rereading = False
        # Reading can reveal an id or a former name, which files already read may also hold.
        while due := [s for s, asked in wanted.items() if s in forced or self._is_due(s, asked)]:
            self._read(pool, {source: wanted[source] for source in due}, is_rereading)
            is_unfiltered = any(wanted[source] is None for source in due)
            landed = self._ledger.receipts.keys() - self._failed
            wanted = {source: asked for source, asked in wanted.items() if source.key in landed}
            if is_unfiltered and (self._request.asked or any(wanted.values())):
                self._learn_landed_names(wanted)
            forced, is_rereading = set(), True
        if self._request.named:
            self._ledger.note_request(
                {source.key for source in named} & self._ledger.receipts.keys(), self._request.named
            )
        self._ledger.commit()
        self._count_remainders(named)
        if self._report.unseen:
            self._find_near_names(pool)
        return self._finished_report(named)

    def _lacking_forgotten(self, named: Sequence[Source], wanted: dict[Source, Asked]) -> set[Source]:
        """The unfiltered files that lack a forgotten repository which is wanted again. Adds them to `wanted`."""
        asked, keys, found = self._request.asked, {source.key for source in named}, set[Source]()
        for key, terms in self._ledger.forgotten.items():
            receipt = self._ledger.receipts[key]
            is_wanted = key in keys if asked is None else not terms.isdisjoint(self._renames.scope(asked).terms)
            if is_wanted and (key in keys or (receipt.source.is_local and self._known.is_intact(receipt))):
                found.add(receipt.source)
        wanted |= dict.fromkeys(found)
        return found

    def _count_remainders(self, named: Sequence[Source]) -> None:
        """Also drops an earlier version that adds nothing, so that a file which keeps growing is stored once."""
        places, ledger = {source.location for source in named if source.key not in self._failed}, self._ledger
        earlier = {key: old for key, old in ledger.receipts.items() if old.is_superseded and old.location in places}
        if not earlier:
            return
        locations = sorted({old.location for old in earlier.values()})
        for key, events in list(self._connection.query(read_query(__package__, "remainders"), locations=locations)):
            self._report.remainders[earlier.pop(key).location] += events
        # One that was filtered, or named for some repositories, still shows what was searched.
        ledger.drop(
            k for k, old in earlier.items() if old.events_kept == old.events_read and not ledger.requests.get(k)
        )
        ledger.commit()

    def _find_near_names(self, pool: Pool[Job, FileReading]) -> None:
        """In a sample of the local files that were read. A download is searched as it comes, having time to spare."""
        local = [receipt.source for receipt in self._report.read.values() if receipt.source.is_local]
        sample, unseen = local[:: len(local) // _FILES_FOR_NEAR_NAMES + 1], frozenset(self._report.unseen)
        jobs = (Job(source, self._renames.scope(unseen), unseen, self._request.places) for source in sample)
        for _, reading in pool.run(jobs, lambda _: None):
            self._report.near_names |= reading.near_names

    def _finished_report(self, named: Sequence[Source]) -> Report:
        report, receipts = self._report, self._ledger.receipts
        done = report.read.keys() | self._failed
        report.skipped = len(self._request.sources) - sum(source.key in done for source in named)
        report.gone = {receipts[key].location for key in self._gone & receipts.keys()}
        hours = (receipt.source for receipt in report.read.values() if receipt.named_hour)
        others = {
            old.file_key: old
            for source in hours
            for old in self._known.namesakes(source)
            if old.location != source.location
        }
        report.rivals = [others[key] for key in others.keys() - {source.key for source in named} - done]
        return report

    def _named_sources(self) -> list[Source]:
        """A whole hour that was loaded from a local file needs no download. An extract never stands in for one."""
        downloads = {source.place_key: source for source in self._request.sources if not source.is_local}
        hours, copies = {source.hour for source in downloads.values()}, {}
        for receipt in [r for r in self._ledger.receipts.values() if r.stamp and r.named_hour in hours]:
            if not self._request.reload and receipt.is_whole_hour and self._known.is_intact(receipt):
                copies[receipt.named_hour] = Source(receipt.location)
            elif receipt.file_key in downloads:
                # It was downloaded before it was met as a file.
                self._ledger.relocate(receipt, downloads[receipt.file_key])
        return [s if s.is_local else copies.get(s.hour, s) for s in self._request.sources]

    def _earlier_sources(self) -> dict[Source, Asked]:
        """Earlier local files take on new repositories. Earlier downloads only follow those they have."""
        wanted: dict[Source, Asked] = {}
        for receipt in self._ledger.receipts.values():
            if receipt.scope_key != ALL:
                source, asked = receipt.source, self._ledger.scopes[receipt.scope_key].asked
                wanted[source] = asked | (self._request.asked or asked) if source.is_local else asked
        return wanted

    def _widened(self, source: Source) -> Asked:
        """A second reading never keeps less than the first, nor a file less than its earlier versions."""
        own = self._ledger.receipts.get(source.key)
        earlier = [*filter(None, [own]), *(self._known.earlier_versions(source) if self._has_changed(source) else ())]
        if self._request.asked is None or any(receipt.scope_key == ALL for receipt in earlier):
            return None
        asked = [self._ledger.scopes[receipt.scope_key].asked for receipt in earlier]
        return self._request.asked.union(*asked) if asked else self._request.asked

    def _has_changed(self, source: Source) -> bool:
        receipt = self._ledger.receipts.get(source.key)
        if receipt is None:
            return True
        # A longer list of paths costs nobody a download: only a local file is read again for it.
        return receipt.stamp != source.stamp() or (source.is_local and receipt.paths_version != PATHS_VERSION)

    def _is_due(self, source: Source, asked: Asked) -> bool:
        """Whether a file with a receipt must be read again. Where the index rules that out, widens its scope."""
        receipt = self._ledger.receipts[source.key]
        if asked is None:
            return receipt.scope_key != ALL
        old, new = self._ledger.scopes[receipt.scope_key], self._renames.scope(asked)
        if old.key == new.key:
            return False
        ids, names = new.ids - old.ids, new.names - old.names
        if not (ids or names) or not may_mention(self._request.places.indexes, receipt, ids, names):
            self._ledger.widen(receipt, new)
            return False
        # Other content in a file's place is loaded only when it is named.
        if self._known.is_intact(receipt):
            return True
        self._gone.add(source.key)
        return False

    def _learn_landed_names(self, wanted: dict[Source, Asked]) -> None:
        names = sorted(frozenset().union(self._request.asked or (), *filter(None, set(wanted.values()))))
        rows = list(self._connection.query(read_query(__package__, "sightings"), asked=names))
        self._renames.learn((identifier, name) for identifier, name in rows if identifier is not None)
        self._report.unseen -= {name for _, name in rows}

    def _read(self, pool: Pool[Job, FileReading], due: dict[Source, Asked], is_rereading: bool) -> None:
        size = sum((size_in(s.stamp()) or 0) if s.is_local else expected_bytes(s, None) for s in due)
        is_large = size >= _BYTES_WORTH_SKIMMING * min(cores(), len(due))

        def jobs() -> Iterator[Job]:
            for source, asked in due.items():
                scope = None if asked is None else self._renames.scope(asked)
                unseen = frozenset(() if source.is_local else self._report.unseen)
                yield Job(source, scope, unseen, self._request.places, self._request.forks_only, is_large)

        self._progress.start(list(due), is_rereading)
        try:
            for job, reading in pool.run(jobs(), self._progress.bytes_read):
                self._take(job, reading)
                self._progress.file_done()
        except (KeyboardInterrupt, _ServerDown):
            pool.stop()
            self._ledger.commit()
            raise
        self._ledger.commit()

    def _take(self, job: Job, reading: FileReading) -> None:
        source, result = job.source, reading.result
        if isinstance(result, FinishedFile) and self._is_poorer_download(result.receipt):
            reason = (
                "this server has under half of the events that were downloaded for it before, and those are kept. Set "
                f"GHNET_ARCHIVE_URL as it was then, or drop them with `ghnet forget {source.name}`"
            )
            self._failed.add(source.key)
            self._fail(Failure(source.place_key, source.name, source.hour, False, reason), is_server_fault=False)
        elif isinstance(result, FinishedFile):
            self._land(result, job.scope)
            self._server_faults = 0
        elif reading.is_something_else and source.location in self._request.optional and not source.hour:
            self._failed.add(source.key)
            self._report.passed_over.append(source.name)
        else:
            self._failed.add(source.key)
            self._fail(result, reading.is_server_fault)
        self._report.passed_over += reading.passed_over
        self._renames.learn(reading.sightings)
        self._report.unseen -= reading.names_kept
        if len(self._report.near_names) < 100_000:
            self._report.near_names |= reading.near_names

    def _is_poorer_download(self, new: Receipt) -> bool:
        """Such as the archive's hour in place of OpenDigger's, which has the same name."""
        old = self._ledger.receipts.get(new.file_key)
        return not new.source.is_local and old is not None and new.is_poorer_than(old)

    def _land(self, arrival: FinishedFile, scope: LoadScope | None) -> None:
        receipt, ledger = arrival.receipt, self._ledger
        if scope:
            ledger.scopes[scope.key] = scope
        replaced = self._known.replaced_by(receipt)
        earlier = (ledger.receipts[key] for key in {receipt.file_key, *replaced} & ledger.receipts.keys())
        self._report.events_replaced += sum(
            old.events_kept for old in earlier if old.fingerprint != receipt.fingerprint
        )
        ledger.land(arrival, replaced)
        for old in self._known.namesakes(receipt.source):
            if old.location == receipt.location:
                ledger.supersede(old)
        ledger.commit_if_due()
        self._known.note(receipt)
        self._report.read[receipt.file_key] = receipt

    def _fail(self, failure: Failure, is_server_fault: bool) -> None:
        # A second load asks only for the hours that were missing, which would then all fail in a row.
        earlier = self._ledger.failures.get(failure.file_key)
        self._server_faults += is_server_fault and not (earlier and earlier.is_missing and failure.is_missing)
        self._ledger.fail(failure)
        self._report.failures.append(failure)
        if self._server_faults == _SERVER_FAULTS_IN_A_ROW:
            raise _ServerDown(
                f"Stopped after {self._server_faults} downloads in a row failed. For {failure.file_name} "
                f"{failure.reason}. Check the network and GHNET_ARCHIVE_URL; the same command continues from here."
            )


class _ServerDown(GhnetError):
    pass
