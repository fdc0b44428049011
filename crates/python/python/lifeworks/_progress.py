"""Showing how far long work has got."""

from __future__ import annotations

import sys
import time

SECONDS_BETWEEN_LINES = 0.5


def is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class Line:
    """Progress as a line on standard error, once a run has lasted a while."""

    def __init__(self, is_wanted: bool | None, things: str) -> None:
        self._things = things
        self._is_wanted = is_watched() if is_wanted is None else is_wanted
        self._due, self._shown = time.monotonic() + SECONDS_BETWEEN_LINES, 0

    def __call__(self, done: int, total: int) -> None:
        is_due = time.monotonic() >= self._due or (self._shown and done == total)
        if self._is_wanted and is_due and done > self._shown:
            line = f"\r{100 * done // total:3}%  {done:,} of {total:,} {self._things}"
            print(line, end="", file=sys.stderr, flush=True)
            self._due, self._shown = time.monotonic() + SECONDS_BETWEEN_LINES, done

    def close(self) -> None:
        if self._shown:
            print(file=sys.stderr)
