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
from ._rule import Rule
from ._tally import Tally

Progress = Callable[[int, int], object]

_SECONDS_BETWEEN_LINES = 0.5


def census(
    soups: Count = 10_000,
    *,
    seed: str | None = None,
    rule: Rule | Path | None = None,
    symmetry: str | None = None,
    start: Count = 0,
    db: Path | None = None,
    threads: int | None = None,
    scheduler: Any = None,
    progress: bool | Progress | None = None,
) -> Tally:
    """Runs `soups` random soups from number `start` on, and counts what they leave.

    The same `seed` gives the same soups as in apgsearch. By default it is random, `rule` is Life and `symmetry` is `C1`.

    With `db`, the census is kept in that SQLite file, whose rule, symmetry and seed are then the defaults. Only the
    soups that it lacks are run, and the tally is of all that it holds. So after Ctrl-C or a crash, the same call resumes.

    `scheduler` is the address of a Dask scheduler, or a `distributed.Client`, whose workers then run the soups.
    That needs `lifeworks[dask]`. Otherwise they are run here, on `threads` threads or all cores.

    `progress` is a function, which is given the soups done and the soups in all, or says whether to print those.
    By default they are printed in a terminal or a notebook.

    >>> tally = census(100, seed="alpha")
    >>> [tally.name(apgcode) for apgcode, count in tally.objects.most_common(2)]
    ['block', 'blinker']
    """
    first, count = _arguments.soups("start", start), _arguments.soups("soups", soups)
    if first + count > _arguments.MOST_SOUPS:
        raise InputError("soups are numbered below the limit of 10^15")
    if scheduler is not None and threads is not None:
        raise InputError("with a scheduler, the workers have their own threads; leave out threads")
    db = None if db is None else os.fsdecode(db)
    kept = None if db is None else _native.census_in(db)
    # A seed ends in _, so that a soup's number stands out after it.
    usual = kept.census() if kept else ("B3/S23", "C1", f"{os.urandom(6).hex()}_")
    # A database of version 1 that was made with this seed has it with another @.
    if usual[2].startswith("@@") and usual[2][1:] == seed:
        seed = usual[2]
    blank = _native.Tally(
        Rule(usual[0] if rule is None else rule)._parsed,
        usual[1] if symmetry is None else symmetry,
        usual[2] if seed is None else seed,
    )
    books, wanted = _native.Books(blank, db), (first, first + count)
    missing = books.missing(wanted)
    done = count - sum(end - start for start, end in missing)

    with contextlib.ExitStack() as stack:
        tell = progress if callable(progress) else stack.enter_context(contextlib.closing(_Line(progress)))
        if scheduler is None:
            books.survey(wanted, _arguments.threads(threads), lambda more: tell(done + more, count))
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
