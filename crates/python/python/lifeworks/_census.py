"""Running random soups, here or on a cluster."""

from __future__ import annotations

import contextlib
import os
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any

from . import _arguments, _native
from ._arguments import Count, Path
from ._errors import InputError, Note
from ._rule import Rule, rule_of
from ._tally import MOST_SOUPS, Tally

Progress = Callable[[int, int], object]

_SECONDS_BETWEEN_LINES = 0.5


def census(
    soups: Count = 10_000,
    *,
    seed: str | None = None,
    rule: Rule | Path = "B3/S23",
    symmetry: str = "C1",
    start: Count = 0,
    db: Path | None = None,
    threads: int | None = None,
    scheduler: Any = None,
    progress: bool | Progress | None = None,
) -> Tally:
    """Runs `soups` random soups from number `start` on, and counts what they leave.

    The same `seed` gives the same soups as in apgsearch; the default is the database's, or a random one. With
    `db`, the census is kept in that SQLite file, only the soups that it lacks are run, and the tally is of all
    that it holds. So after Ctrl-C or a crash, the same call resumes.

    `scheduler` is the address of a Dask scheduler, or a `distributed.Client`, whose workers then run the soups.
    That needs `lifeworks[dask]`. Otherwise they are run here, on `threads` threads or all cores.

    `progress` is a function, which is given the soups done and the soups in all, or says whether to print those.
    By default they are printed in a terminal or a notebook.

    >>> tally = census(100, seed="alpha")
    >>> [tally.name(apgcode) for apgcode, count in tally.objects.most_common(2)]
    ['block', 'blinker']
    """
    first, count = _number("start", start), _number("soups", soups)
    if first + count > MOST_SOUPS:
        raise InputError("soups are numbered below the limit of 10^15")
    if scheduler is not None and threads is not None:
        raise InputError("with a scheduler, the workers have their own threads; leave out threads")
    if seed is None and db is not None:
        seed = _native.seed_in(db)
    # It ends in _, so that a soup's number stands out after it.
    blank = _native.Tally(
        rule_of(rule)._parsed, symmetry, f"{os.urandom(6).hex()}_" if seed is None else seed
    )
    books, wanted = _native.Books(blank, db), (first, first + count)
    missing = books.missing(wanted)
    done = count - sum(end - start for start, end in missing)

    with contextlib.ExitStack() as stack:
        tell = progress if callable(progress) else stack.enter_context(contextlib.closing(_Line(progress)))
        if scheduler is None:
            books.survey(
                wanted, _arguments.positive("threads", threads), lambda more: tell(done + more, count)
            )
        elif missing:
            from . import _cluster

            parts = _cluster.survey(
                scheduler, blank.census(), missing, lambda note: warnings.warn(note, Note, stacklevel=4)
            )
            for part in stack.enter_context(contextlib.closing(parts)):
                books.add(part)
                done += part.soups()
                if done < count:
                    tell(done, count)
        tell(count, count)
    return Tally._of(books.tally())


def _number(name: str, soups: Count | float) -> int:
    # Every number of soups fits a float, so 1e6 is exact.
    if isinstance(soups, float) and soups.is_integer():
        soups = int(soups)
    number = _native.generations(soups) if isinstance(soups, str) else soups
    return _arguments.whole(name, number, 0, MOST_SOUPS)  # type: ignore[arg-type]


class _Line:
    """Progress as a line on standard error, once a run has lasted a while."""

    def __init__(self, is_wanted: bool | None) -> None:
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._is_wanted = is_watched if is_wanted is None else is_wanted
        self._due, self._shown = time.monotonic() + _SECONDS_BETWEEN_LINES, 0

    def __call__(self, done: int, total: int) -> None:
        is_due = time.monotonic() >= self._due or (self._shown and done == total)
        if self._is_wanted and is_due and done > self._shown:
            line = f"\r{100 * done // total:3}%  {done:,} of {total:,} soups"
            print(line, end="", file=sys.stderr, flush=True)
            self._due, self._shown = time.monotonic() + _SECONDS_BETWEEN_LINES, done

    def close(self) -> None:
        if self._shown:
            print(file=sys.stderr)
