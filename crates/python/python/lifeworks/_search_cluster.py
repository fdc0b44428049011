"""A search on a Dask cluster.

Each part is a task, and its findings are a pure function of the request, so Dask may run one again after losing a
worker. Dask does not stop a task that has begun, so each looks now and then at whether it is still wanted.
"""

from __future__ import annotations

import json
import math
import time
from collections.abc import Callable, Generator, Iterable
from typing import Any

from . import _native
from ._cluster import NO_WORKERS, connected, distributed, wait_for_any
from ._errors import ClusterError, InputError, LimitError


class _UnwantedError(Exception):
    """The client has enough, or has gone."""


def run_part(version: str, request: str, part: tuple[int, int]) -> str:
    """On a worker: the findings of one part, as JSON."""
    if version != _native.VERSION:
        raise ClusterError(f"a worker has Lifeworks {_native.VERSION}, but the client has {version}")
    worker: Any = distributed.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    # Half of this thread's share, as the command takes half of what is free.
    memory = (worker.memory_manager.memory_limit or 0) // (2 * worker.state.nthreads) or None

    def look(*_: object) -> None:
        if task.state == "cancelled":
            raise _UnwantedError

    finder = _native.Finder(json.dumps(json.loads(request) | {"part": part}), None)
    return finder.find(1, memory, None, None, look)[1]


def search(
    scheduler: Any,
    request: str,
    numbers: Iterable[int],
    count: int,
    note: Callable[[str], object],
    timeout: float | None = None,
) -> Generator[tuple[int, str], None, None]:
    """The number and the findings of each of these parts, in any order, until the time is over."""

    # A nested function travels whole. One that travelled by name would crash a worker that lacks this package.
    def part(*arguments: Any) -> str:
        from lifeworks._search_cluster import run_part

        return run_part(*arguments)

    end = time.monotonic() + (math.inf if timeout is None else timeout)
    with connected(scheduler, "the search", (InputError, LimitError)) as client:
        if not client.nthreads():
            note(NO_WORKERS)
        running = {
            client.submit(part, _native.VERSION, request, (number, count), pure=False): number
            for number in numbers
        }
        try:
            while running and time.monotonic() < end:
                wait_for_any(running)
                for future in [future for future in running if future.done()]:
                    yield running.pop(future), future.result()
        finally:
            for future in running:
                future.release()
