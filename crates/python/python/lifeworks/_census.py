"""Running random soups, here or on a cluster."""

from __future__ import annotations

import contextlib
import os
import warnings
from collections.abc import Callable, Iterable
from typing import Any

from . import _arguments, _native
from ._arguments import Count, Path
from ._errors import InputError, Note
from ._names import Names, native_names
from ._pattern import Pattern
from ._progress import Line
from ._rule import Rule
from ._tally import Tally

Progress = Callable[[int, int], object]

_DEFAULT_SOUPS = 10_000


def census(
    soups: Count | None = None,
    *,
    seed: str | None = None,
    rule: Rule | Path | None = None,
    symmetry: str | None = None,
    density: float | None = None,
    patterns: Iterable[Pattern] | Path | None = None,
    start: Count = 0,
    db: Path | None = None,
    threads: int | None = None,
    scheduler: Any = None,
    progress: bool | Progress | None = None,
    names: Names | Path | None = None,
) -> Tally:
    """Runs `soups` random soups, or 10,000, from number `start` on, and counts what they leave.

    The same `seed` gives the same soups as in apgsearch. By default it is random, `rule` is Life and `symmetry` is `C1`.
    `density` is the share of a soup's cells that are alive, a half by default.

    `patterns` gives the soups instead, as `Pattern`s or as a file of one RLE after another. By default all of them are
    run, under their own rule.

    With `db`, the census is kept in that SQLite file, whose rule, symmetry and seed are then the defaults. Only the
    soups that it lacks are run, and the tally is of all that it holds. So after Ctrl-C or a crash, the same call resumes.

    `scheduler` is the address of a Dask scheduler, or a `distributed.Client`, whose workers then run the soups.
    That needs `lifeworks[dask]`. Otherwise they are run here, on `threads` threads or all cores.

    `progress` is a function, which is given the soups done and the soups in all, or says whether to print those.
    By default they are printed in a terminal or a notebook.

    `names` are further names for `Tally.name` to know.

    >>> tally = census(100, seed="alpha")
    >>> [tally.name(apgcode) for apgcode, count in tally.objects.most_common(2)]
    ['block', 'blinker']
    """
    first = _arguments.soups("start", start)
    count = _arguments.soups("soups", _DEFAULT_SOUPS if soups is None else soups)
    if first + count > _arguments.MOST_SOUPS:
        raise InputError("soups are numbered below the limit of 10^15")
    if scheduler is not None and threads is not None:
        raise InputError("with a scheduler, the workers have their own threads; leave out threads")
    db = None if db is None else os.fsdecode(db)
    if patterns is None:
        blank = _of_random_soups(rule, symmetry, seed, density, db)
    elif any(setting is not None for setting in (seed, symmetry, density, scheduler)):
        raise InputError("with patterns, leave out seed, symmetry, density and scheduler")
    else:
        blank = _of_patterns(patterns, None if rule is None else Rule(rule))
        left = blank.soups_at_hand() - first
        if left <= 0:
            raise InputError(f"there are {blank.soups_at_hand():,} patterns, and no soup number {first:,}")
        count = left if soups is None else min(count, left)
    more_names = native_names(names)
    books, wanted = _native.Books(blank, db), (first, first + count)
    missing = books.missing(wanted)
    if missing and not blank.soups_at_hand():
        raise InputError("the soups of the symmetry stdin are not random; give them as patterns")
    done = count - sum(end - start for start, end in missing)

    with contextlib.ExitStack() as stack:
        tell = (
            progress
            if callable(progress)
            else stack.enter_context(contextlib.closing(Line(progress, "soups")))
        )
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
    return Tally._of(books.tally(), more_names)


def _of_random_soups(
    rule: Rule | Path | None, symmetry: str | None, seed: str | None, density: float | None, db: str | None
) -> _native.Tally:
    kept = None if db is None else _native.census_in(db)
    # A seed ends in _, so that a soup's number stands out after it.
    usual = kept.census() if kept else ("B3/S23", "C1", f"{os.urandom(6).hex()}_")
    # A database of version 1 that was made with this seed has it with another @.
    if usual[2].startswith("@@") and usual[2][1:] == seed:
        seed = usual[2]
    return _native.Tally(
        Rule(usual[0] if rule is None else rule)._parsed,
        usual[1] if symmetry is None else symmetry,
        usual[2] if seed is None else seed,
        density,
    )


def _of_patterns(patterns: Iterable[Pattern] | Path, rule: Rule | None) -> _native.Tally:
    if isinstance(patterns, str | os.PathLike):
        with open(patterns, "rb") as file:
            blank, notes = _native.Tally.of_file(None if rule is None else rule._parsed, file.read())
        for note in notes:
            warnings.warn(note, Note, stacklevel=3)
        return blank
    given = [patterns] if isinstance(patterns, Pattern) else list(patterns)
    if not all(isinstance(pattern, Pattern) for pattern in given):
        raise TypeError("patterns are Pattern objects, or the path of a file")
    rules = {pattern.rule for pattern in given} if rule is None else {rule}
    if len(rules) > 1:
        raise InputError("the patterns have different rules; give one rule for all")
    chosen = rules.pop() if rules else Rule("B3/S23")
    return _native.Tally.of_patterns(chosen._parsed, [pattern._document for pattern in given])
