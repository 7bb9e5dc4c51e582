"""A pool of worker processes that ends with its parent."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tickertone.errors import InputError
from tickertone.threads import limit_threads

SEND_TIMEOUT_SECONDS = 2

_worker_state: list[Any] = []
_between_jobs = threading.Lock()


@contextmanager
def exit_on_sigterm() -> Iterator[None]:
    """Make SIGTERM raise `SystemExit`, so that workers stop and temporary files are removed."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


def map_in_workers[Result](
    function: Callable[..., Result], state: object, jobs: Iterator[tuple], worker_count: int
) -> Generator[Result]:
    """Yield `function(state, *job)` for each job, in order. Each worker receives `state` once."""
    if worker_count == 1:
        yield from (function(state, *job) for job in jobs)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor  # slow to import
    from multiprocessing import get_context

    limit_threads(1)
    context, pending = get_context("spawn"), deque[Any]()
    stop_reader, stop_writer = context.Pipe(duplex=False)
    setup = (state, gc.get_threshold()[0], stop_reader)
    with stop_writer, ProcessPoolExecutor(worker_count, context, _start_worker, setup) as pool:
        try:
            for job in jobs:
                pending.append(pool.submit(_run_job, function, *job))
                if len(pending) > 2 * worker_count:
                    yield pending.popleft().result()
            yield from (future.result() for future in pending)
        except BaseException as error:
            stop_writer.close()  # or the pool would wait for the running jobs
            if isinstance(error, BrokenExecutor):
                raise InputError(
                    "A worker process was killed, perhaps for lack of memory."
                ) from None
            raise


def _start_worker(state: object, gc_threshold: int, stop_reader: Any) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):  # the parent handles them
        signal.signal(number, signal.SIG_IGN)
    gc.set_threshold(gc_threshold)
    _worker_state.append(state)
    _between_jobs.acquire()
    threading.Thread(target=_exit_on_close, args=[stop_reader], daemon=True).start()


def _exit_on_close(stop_reader: Any) -> None:
    """End this process when the parent closes the pipe, or is killed."""
    with suppress(EOFError, OSError):
        stop_reader.recv()
    _between_jobs.acquire(timeout=SEND_TIMEOUT_SECONDS)  # a partly sent result blocks the parent
    os._exit(1)


def _run_job[Result](function: Callable[..., Result], *job: object) -> Result:
    _between_jobs.release()
    try:
        return function(_worker_state[0], *job)
    finally:
        _between_jobs.acquire()
