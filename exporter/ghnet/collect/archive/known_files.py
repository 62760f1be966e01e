"""Knowing a file by its hour and content, wherever it lies, and telling which earlier files it replaces."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from datetime import datetime
from functools import cache
from itertools import count
from pathlib import Path

from ghnet.collect.archive.fingerprints import fingerprint_of
from ghnet.collect.archive.ledger import Ledger
from ghnet.collect.archive.receipts import WHOLE_HOUR_REPOSITORIES, Receipt
from ghnet.collect.archive.scopes import ALL
from ghnet.collect.archive.sources import Source, size_in

# A file with fewer events than this is too small for its size to tell anything.
_FEW_EVENTS = 50


class KnownFiles:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._fingerprint = cache(lambda location: fingerprint_of(Path(location)))
        self._by_name: defaultdict[datetime | str, set[int]] = defaultdict(set)
        self._by_content: defaultdict[str, set[int]] = defaultdict(set)
        self._new_keys: set[int] = set()
        self._folder_moves: Counter[tuple[str, str]] = Counter()
        self._moved_folders: set[tuple[str, str]] = set()

    def identify(self, sources: Sequence[Source]) -> list[Source]:
        """Gives each the key of its content if that is loaded, else the key to load it under. Leaves out copies."""
        self._merge_copies()
        here = {r.location: r for r in self._ledger.receipts.values() if not r.is_superseded}
        keys = {
            s: here[s.location].file_key for s in sources if s.location in here and self.is_intact(here[s.location])
        }
        for source, key in keys.items():
            if (receipt := self._ledger.receipts[key]).stamp != source.stamp():
                self._ledger.relocate(receipt, source)
        copies = self._follow_moves([s for s in sources if s.is_local and s.location not in here], keys)
        keys |= {source: self._new_key(source) for source in sources if source not in keys and source not in copies}
        for receipt in self._ledger.receipts.values():
            self.note(receipt)
        self._find_moved_folders(source for source, key in keys.items() if key in self._new_keys)
        return [replace(source, key=keys[source]) for source in sources if source in keys]

    def is_intact(self, receipt: Receipt) -> bool:
        """Whether its location still gives what was read. A download is taken to."""
        stamp = receipt.source.stamp()
        if receipt.is_superseded or size_in(stamp) != receipt.size:
            return False
        return stamp == receipt.stamp or self._fingerprint(receipt.location) == receipt.fingerprint

    def note(self, receipt: Receipt) -> None:
        self._by_name[receipt.named_hour or receipt.file_name].add(receipt.file_key)
        self._by_content[receipt.fingerprint].add(receipt.file_key)

    def namesakes(self, source: Source) -> list[Receipt]:
        """The other files of its hour or, if it has none, of its name."""
        return self._receipts(self._by_name[source.hour or source.name] - {source.key})

    def predecessors(self, source: Source) -> list[Receipt]:
        """The files that it may be a new version of."""
        found = self.namesakes(source) if source.is_local else []
        return [old for old in found if self._had_its_place(old, source) or _is_gone(old)]

    def succession(self, new: Receipt, repositories: Set[int | str]) -> tuple[list[int], list[int]]:
        """The files that it replaces whole, and those of which it replaces only its own time and repositories.

        `repositories` are the ids and names of those that it has events of, unless it is an hour of all GitHub.
        """
        whole = [
            twin.file_key
            for twin in self._receipts(self._by_content[new.fingerprint] - {new.file_key})
            if (twin.named_hour == new.named_hour or (twin.named_hour is None and _is_gone(twin)))
            and self._covers(new, twin)
        ]
        in_part: list[int] = []
        for old in self.predecessors(new.source):
            if old.file_key in whole or not self._covers(new, old):
                continue
            is_whole_hour = new.repositories_seen >= WHOLE_HOUR_REPOSITORIES
            if not new.named_hour:
                # From elsewhere, only a shared first or last second shows it to be a version of the same file.
                ends = {old.first_event_at, old.last_event_at} & {new.first_event_at, new.last_event_at}
                in_part += [old.file_key] * (self._had_its_place(old, new.source) or bool(ends))
            elif self._had_its_place(old, new.source):
                # People filter hours for one repository after another, into the same folder.
                may_be_for_another = not is_whole_hour and repositories and new.scope_key != ALL
                is_version = not may_be_for_another or self._ledger.holds_any(old, repositories)
                (whole if is_version else in_part).append(old.file_key)
            # From elsewhere, a much smaller file is an extract of the hour or a poorer copy, and no correction.
            elif old.events_read < _FEW_EVENTS or 2 * new.events_read >= old.events_read:
                (whole if is_whole_hour else in_part).append(old.file_key)
        return whole, in_part

    def _had_its_place(self, old: Receipt, source: Source) -> bool:
        return old.location == source.location or (old.source.folder, source.folder) in self._moved_folders

    def _follow_moves(self, unknown: Sequence[Source], keys: dict[Source, int]) -> set[Source]:
        """Adds to `keys` the files whose content is loaded from elsewhere. Returns those that repeat another one."""
        by_size: defaultdict[tuple[datetime | None, int | None], list[Receipt]] = defaultdict(list)
        for receipt in self._ledger.receipts.values():
            if not receipt.is_superseded:
                by_size[receipt.named_hour, receipt.size].append(receipt)
        firsts: defaultdict[tuple[datetime | None, int | None], list[Source]] = defaultdict(list)
        taken, copies = set(keys.values()), set()
        for source in unknown:
            look = source.hour, size_in(source.stamp())
            alike = [*by_size[look], *by_size[source.hour, None]]
            content = self._fingerprint(source.location) if alike or firsts[look] else None
            twin = next((receipt for receipt in alike if receipt.fingerprint == content), None)
            if twin and twin.file_key not in taken:
                self._folder_moves[twin.source.folder, source.folder] += 1
                self._ledger.relocate(twin, source)
                keys[source] = twin.file_key
                taken.add(twin.file_key)
            elif twin or (content and any(self._fingerprint(first.location) == content for first in firsts[look])):
                copies.add(source)
            else:
                firsts[look].append(source)
        return copies

    def _find_moved_folders(self, new: Iterable[Source]) -> None:
        """One folder has taken another's place if most of the files that both have are the same."""
        differing = Counter((old.source.folder, source.folder) for source in new for old in self.namesakes(source))
        self._moved_folders = {pair for pair, same in self._folder_moves.items() if pair[0] and same >= differing[pair]}

    def _merge_copies(self) -> None:
        """Version 0.1.0 kept a receipt for each path at which it met a file."""
        groups: defaultdict[tuple[datetime | None, str], list[Receipt]] = defaultdict(list)
        for receipt in self._ledger.receipts.values():
            if receipt.stamp:
                groups[receipt.named_hour, receipt.fingerprint].append(receipt)
        for group in (group for group in groups.values() if len(group) > 1):
            kept, *others = sorted(group, key=lambda receipt: (_is_gone(receipt), receipt.location))
            self._ledger.drop(other.file_key for other in others if self._covers(kept, other))

    def _covers(self, one: Receipt, other: Receipt) -> bool:
        """Whether the first was read for every repository that the second was."""
        if ALL in (one.scope_key, other.scope_key):
            return one.scope_key == ALL
        return self._ledger.scopes[one.scope_key].asked >= self._ledger.scopes[other.scope_key].asked

    def _new_key(self, source: Source) -> int:
        keys = (Source(f"{source.location}#{number}" if number else source.location).place_key for number in count())
        key = next(key for key in keys if key not in self._ledger.receipts and key not in self._new_keys)
        self._new_keys.add(key)
        return key

    def _receipts(self, keys: set[int]) -> list[Receipt]:
        return [self._ledger.receipts[key] for key in sorted(keys) if key in self._ledger.receipts]


def _is_gone(receipt: Receipt) -> bool:
    return receipt.is_superseded or (receipt.source.is_local and receipt.source.stamp() is None)
