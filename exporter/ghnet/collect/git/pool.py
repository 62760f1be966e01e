"""Reading several repositories at once, each in a temporary folder."""

import shutil
import tempfile
import threading
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar

from ghnet.collect.git.addresses import GitAddress
from ghnet.collect.git.clone import Clone
from ghnet.collect.git.processes import CloneLimits, Git
from ghnet.collect.git.remote import HostPace, host_of
from ghnet.collect.git.sweeper import Sweeper
from ghnet.errors import GhnetError

T = TypeVar("T")


def require_git() -> None:
    if not shutil.which("git"):
        raise GhnetError("Reading repositories needs git. Install it, and try again.")


@dataclass(frozen=True)
class ClonePool:
    scratch: Path
    limits: CloneLimits
    jobs: int
    show: Callable[[int, str], object] = lambda done, step: None
    """Gets the number of repositories that are done, and what is being done to the oldest of the others."""

    def read(self, tasks: Iterable[tuple[GitAddress, Callable[[Clone], T]]]) -> Generator[T]:
        """Takes each task only when it can start. The files that a task wrote last until the next result is taken."""
        waiting, stop, paces, finished = iter(tasks), threading.Event(), defaultdict[str, HostPace](HostPace), 0
        running: dict[Future[T], Clone] = {}
        # Its name is new, since the sweeper of a killed command may still be deleting its own.
        home = Path(tempfile.mkdtemp(prefix="clones-", dir=self.scratch))
        with closing(Sweeper(home)) as sweeper, ThreadPoolExecutor(self.jobs) as threads:
            try:
                while True:
                    for address, task in islice(waiting, self.jobs - len(running)):
                        git = Git(Path(tempfile.mkdtemp(dir=home)), self.limits, stop, sweeper)
                        clone = Clone(address, git, paces[host_of(address.url)])
                        running[threads.submit(task, clone)] = clone
                    if not running:
                        return
                    oldest = next(iter(running.values()))
                    self.show(finished, f"{oldest.address.name}: {oldest.git.step or 'reading'}")
                    for done in wait(running, timeout=0.5, return_when=FIRST_COMPLETED).done:
                        yield done.result()
                        shutil.rmtree(running.pop(done).git.folder, ignore_errors=True)
                        finished += 1
            finally:
                stop.set()
