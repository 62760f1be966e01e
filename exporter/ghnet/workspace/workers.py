"""Worker processes that do jobs side by side.

They are plain subprocesses that exchange pickles. `multiprocessing` would run the caller's script again, loky leaves
two processes behind and cannot start in another pool's worker, and threads would work on one core.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from pkgutil import resolve_name
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from ghnet.errors import GhnetError
from ghnet.workspace.own_process import tune

JobT = TypeVar("JobT")
AnswerT = TypeVar("AnswerT")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Worker:
    def __init__(self, function: str) -> None:
        self.bytes_read = 0
        # It finds ghnet wherever the caller did. In a session of its own it never hears Ctrl-C: the pool stops it.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()", function],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def do(self, job: object) -> Any:
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump(job, self.process.stdin)
            self.process.stdin.flush()
            while isinstance(answer := pickle.load(self.process.stdout), int):
                self.bytes_read += answer
        except (OSError, EOFError, pickle.UnpicklingError):
            raise GhnetError("A worker process was killed. Run the command again to continue.") from None
        if isinstance(answer, Exception):
            raise answer
        return answer


class Pool(Generic[JobT, AnswerT]):
    """`work` is a function of a module. It takes a job, and a function to which it may report the bytes read."""

    def __init__(
        self, work: Callable[[JobT, Callable[[int], None]], AnswerT], workers: int, expected_jobs: int
    ) -> None:
        self._function = f"{work.__module__}:{work.__name__}"
        self._most, self._threads = workers, ThreadPoolExecutor(workers)
        self._workers: list[_Worker] = []
        self._idle = SimpleQueue[_Worker]()
        # These start now, while the warehouse is being opened. The others start when there are jobs for them.
        for _ in range(min(expected_jobs, workers, cores())):
            self._add_worker()

    def _add_worker(self) -> None:
        self._workers.append(worker := _Worker(self._function))
        self._idle.put(worker)

    def __enter__(self) -> "Pool[JobT, AnswerT]":
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def stop(self) -> None:
        # Whatever a worker still does is no longer wanted, and may take minutes.
        for worker in self._workers:
            worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            # Leaving this block closes the worker's pipes and waits for its end.
            with suppress(OSError), worker.process:
                pass

    def run(self, jobs: Iterator[JobT], on_bytes: Callable[[int], None]) -> Iterator[tuple[JobT, AnswerT]]:
        """Takes jobs only shortly before they start, so that each can depend on the answers so far."""
        running: dict[Future[AnswerT], JobT] = {}
        while True:
            for job in islice(jobs, 4 * self._most - len(running)):
                if len(self._workers) < min(len(running) + 1, self._most):
                    self._add_worker()
                running[self._threads.submit(self._do, job)] = job
            if not running:
                return
            done = wait(running, timeout=0.25, return_when=FIRST_COMPLETED).done
            on_bytes(sum(worker.bytes_read for worker in self._workers))
            for future in done:
                yield running.pop(future), future.result()

    def _do(self, job: JobT) -> AnswerT:
        worker = self._idle.get()
        try:
            answer: AnswerT = worker.do(job)
            return answer
        finally:
            self._idle.put(worker)


def _serve() -> None:
    """A worker's life. For each job it sends counts of bytes read, and then an answer or an exception."""
    jobs, answers = SimpleQueue[object](), os.fdopen(os.dup(1), "wb")
    # Whatever a library prints must not end up among the answers.
    os.dup2(2, 1)
    # On Windows, loading a library would wait for a thread that reads the standard input.
    given = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(given))
        finally:
            # The input closes when the parent ends, however that happens.
            os._exit(1)

    def send(answer: object) -> None:
        answers.write(pickle.dumps(answer))
        answers.flush()

    tune()
    work = resolve_name(sys.argv[1])
    gc.freeze()
    # Having freed this much at once, glibc keeps smaller blocks for reuse, and faults no new pages in for each.
    bytes(30 << 20)
    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            send(work(jobs.get(), send))
        except Exception as error:
            error.add_note(traceback.format_exc())
            send(error)
