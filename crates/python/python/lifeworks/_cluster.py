"""A census on a Dask cluster.

A range of soups is a task, and its tally is a pure function of the range. So Dask may run a task again after
losing a worker, and the client takes each range's tally once. Only the client writes the database, a range and
its counts in one transaction, so a client that is killed leaves each soup either counted or still missing.
"""

from __future__ import annotations

import contextlib
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from typing import Any

from . import _native
from ._errors import ClusterError, InputError

try:
    import distributed as distributed  # type: ignore[import-not-found, unused-ignore]
except ImportError as error:
    raise ClusterError("a scheduler needs Dask; install it with: pip install 'lifeworks[dask]'") from error

# The rule, the symmetry and the seed.
Census = tuple[str, str, str]
# The first soup, and the one after the last.
Span = tuple[int, int]

# Long enough that the scheduler and the database keep up, and short enough that little is lost with a worker.
_TASK_SECONDS = 4.0
# Soups differ in cost by orders of magnitude from rule to rule, so tasks start small and grow.
_FIRST_SIZE, _GROWTH = 16, 4
# One to run and one waiting behind it, so that no thread idles while its last tally travels.
_TASKS_PER_THREAD = 2
# How often a range is sent again after Dask has given up on it, which by default is at the fourth lost worker.
_RETRIES = 3
_SECONDS_BETWEEN_LOOKS = 1.0
NO_WORKERS = "the scheduler has no workers; waiting for one to join"


def run_soups(version: str, census: Census, span: Span) -> tuple[str, float]:
    """On a worker: the tally of some soups as text, and the seconds that they took."""
    if version != _native.VERSION:
        raise ClusterError(f"a worker has Lifeworks {_native.VERSION}, but the client has {version}")
    started, (rule, symmetry, seed) = time.monotonic(), census
    books = _native.Books(_native.Tally(_native.Rule(rule, []), symmetry, seed), None)
    books.survey(span, 1, lambda done: None)
    return books.tally().text(), time.monotonic() - started


def _connect(scheduler: Any) -> Any:
    if isinstance(scheduler, distributed.Client):
        return contextlib.nullcontext(scheduler)
    # Given no address, Dask would start a cluster of its own.
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise InputError("a scheduler is an address such as tcp://HOST:8786, or a distributed.Client")
    try:
        return distributed.Client(scheduler, set_as_default=False)  # type: ignore[no-untyped-call, unused-ignore]
    except OSError as error:
        raise ClusterError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from error
    except (ValueError, TypeError, RuntimeError, AssertionError) as error:
        raise InputError(f"bad scheduler address {scheduler!r}: {error}") from error


class _Queue:
    """The soups that no task has, handed out in ranges that take a few seconds."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._spans, self._size = deque(spans), _FIRST_SIZE
        self.left = sum(end - start for start, end in self._spans)

    def take(self, threads: int) -> Span:
        start, end = self._spans.popleft()
        # Towards the end ranges shrink, so that the workers finish together.
        size = min(end - start, self._size, max(_FIRST_SIZE, self.left // (_TASKS_PER_THREAD * threads)))
        if start + size < end:
            self._spans.appendleft((start + size, end))
        self.left -= size
        return start, start + size

    def learn(self, soups: int, seconds: float) -> None:
        fitting = int(soups * _TASK_SECONDS / max(seconds, 1e-6))
        self._size = max(1, min(fitting, max(self._size, _GROWTH * soups)))


def _tallies(
    client: Any, census: Census, queue: _Queue, note: Callable[[str], object]
) -> Generator[_native.Tally, None, None]:
    running: dict[Any, tuple[Span, int]] = {}
    threads, next_count, has_noted = 0, 0.0, False

    # A nested function travels whole. One that travelled by name would crash a worker that lacks this package.
    def soups(*arguments: Any) -> tuple[str, float]:
        from lifeworks._cluster import run_soups

        return run_soups(*arguments)

    def submit(span: Span, retries: int) -> None:
        running[client.submit(soups, _native.VERSION, census, span, pure=False)] = span, retries

    try:
        while queue.left or running:
            if time.monotonic() >= next_count:
                threads, next_count = (
                    sum(client.nthreads().values()),
                    time.monotonic() + _SECONDS_BETWEEN_LOOKS,
                )
                if not threads and not has_noted:
                    note(NO_WORKERS)
                has_noted = not threads
            while queue.left and len(running) < _TASKS_PER_THREAD * max(threads, 1):
                submit(queue.take(max(threads, 1)), _RETRIES)
            wait_for_any(running)
            sum_of_parts = None
            for future in [future for future in running if future.done()]:
                span, retries = running.pop(future)
                try:
                    text, seconds = future.result()
                except distributed.KilledWorker:
                    if not retries:
                        raise
                    submit(span, retries - 1)
                    continue
                part = _native.Tally.parse(text)
                if (part.census(), part.ranges()) != (census, [span]):
                    raise ClusterError(f"a worker sent other soups than the range {span} that it was given")
                queue.learn(part.soups(), seconds)
                sum_of_parts = sum_of_parts.merged(part) if sum_of_parts else part
            # All that has arrived goes together, so a slow database gets fewer and larger commits.
            if sum_of_parts:
                yield sum_of_parts
    finally:
        for future in running:
            future.release()


def wait_for_any(futures: Iterable[Any]) -> None:
    deadline = time.monotonic() + _SECONDS_BETWEEN_LOOKS
    while time.monotonic() < deadline and not any(future.done() for future in futures):
        time.sleep(0.01)


@contextlib.contextmanager
def connected(scheduler: Any, work: str, own: tuple[type[Exception], ...] = ()) -> Iterator[Any]:
    """A client. Whatever goes wrong with it becomes a `ClusterError`, but for the work's `own` errors."""
    with _connect(scheduler) as client:
        try:
            yield client
        except (ClusterError, Warning):
            raise
        except own:
            raise
        except (Exception, CancelledError) as error:
            if client.status != "running" or isinstance(error, OSError | CancelledError):
                raise ClusterError("the connection to the scheduler was lost") from error
            if isinstance(error, ImportError):
                raise ClusterError(f"a worker lacks Lifeworks, which each must have: {error}") from error
            raise ClusterError(f"the cluster could not run {work}: {error}") from error


def survey(
    scheduler: Any, census: Census, spans: Iterable[Span], note: Callable[[str], object]
) -> Generator[_native.Tally, None, None]:
    """Tallies that hold each of the soups once, in any order."""
    with connected(scheduler, "the soups") as client:
        yield from _tallies(client, census, _Queue(spans), note)
