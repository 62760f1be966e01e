"""Worker processes that read files side by side."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from multiprocessing.sharedctypes import Synchronized

from ghnet.collect.archive.reader import Job, Reading, read_source
from ghnet.errors import GhnetError

_bytes_read: "Synchronized[int]"


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    def __init__(self, workers: int) -> None:
        # A forked child would inherit the open warehouse and its threads.
        context = multiprocessing.get_context("spawn")
        self._workers = workers
        self._bytes_read: Synchronized[int] = context.Value("q", 0)
        self._executor = ProcessPoolExecutor(workers, context, _start_worker, (self._bytes_read,))
        # Workers start when they are first needed. So they start now, while the warehouse is being opened.
        with _deferring_ctrl_c():
            for _ in range(workers):
                self._executor.submit(int)

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def stop(self) -> None:
        # Whatever a worker still reads can no longer be landed, and may take minutes.
        for worker in multiprocessing.active_children():
            worker.terminate()
        self._executor.shutdown(cancel_futures=True)

    def run(self, jobs: Iterator[Job], on_bytes: Callable[[int], None]) -> Iterator[tuple[Job, Reading]]:
        """Takes jobs only shortly before they start, so that each knows of the renames found so far."""
        running: dict[Future[Reading], Job] = {}
        try:
            while True:
                for job in islice(jobs, 4 * self._workers - len(running)):
                    running[self._executor.submit(_work, job)] = job
                if not running:
                    return
                done = wait(running, timeout=0.25, return_when=FIRST_COMPLETED).done
                on_bytes(self._bytes_read.get_obj().value)
                for future in done:
                    yield running.pop(future), future.result()
        except BrokenProcessPool:
            raise GhnetError("A worker process was killed. Run the command again to continue.") from None


@contextmanager
def _deferring_ctrl_c() -> Iterator[None]:
    """Workers inherit this, so one that is still starting prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(bytes_read: "Synchronized[int]") -> None:
    global _bytes_read
    _bytes_read = bytes_read
    gc.freeze()
    # Having freed this much at once, glibc keeps smaller blocks for reuse, and faults no new pages in for each.
    bytes(30 << 20)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(job: Job) -> Reading:
    return read_source(job, _count_bytes)


def _count_bytes(size: int) -> None:
    with _bytes_read.get_lock():
        _bytes_read.value += size
