"""Searching for ships, oscillators, still lifes, parents, completions, collisions and catalysts."""

from __future__ import annotations

import contextlib
import json
import os
import sys
import time
import warnings
from collections.abc import Callable, Iterable
from typing import Any

from . import _arguments, _native
from ._arguments import Path
from ._errors import ClusterError, InputError, Note
from ._findings import Findings, findings_of
from ._pattern import Pattern
from ._progress import SECONDS_BETWEEN_LINES, is_watched
from ._rule import Rule

Progress = Callable[[float | None, int], object]
# A pattern, or whatever `Pattern` opens.
Given = Pattern | Path
Size = tuple[int, int]


def _rule(rule: Rule | Path | None) -> Rule:
    return Rule() if rule is None else Rule(rule)


def _pattern(given: Given, rule: Rule | None = None) -> Pattern:
    return given if isinstance(given, Pattern) else Pattern(given, rule=rule)


def _cells(given: Given | None, rule: Rule | None = None) -> str | None:
    return None if given is None else _pattern(given, rule).to_text("mc")


def _each(given: Given | Iterable[Given], rule: Rule) -> list[str | None] | None:
    several = [given] if isinstance(given, Pattern | str | os.PathLike) else given
    return [_cells(one, rule) for one in several] or None


def _count(name: str, value: int | None) -> int | None:
    return None if value is None else _arguments.whole(name, value, 0, 2**32 - 1)


def _pair(name: str, pair: Size | None, least: int = 0) -> list[int] | None:
    if pair is None:
        return None
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise InputError(f"{name} is a pair of whole numbers")
    return [_arguments.whole(name, number, least, 2**31 - 1) for number in pair]


class _Listener:
    """Shows a search's notes and its progress."""

    def __init__(self, progress: bool | Progress | None) -> None:
        self._progress = is_watched() if progress is None else progress
        self._due, self._width = time.monotonic() + SECONDS_BETWEEN_LINES, 0

    def __call__(self, notes: list[str], latest: tuple[str, float | None, int] | None) -> None:
        for note in notes:
            warnings.warn(note, Note, stacklevel=3)
        if latest and callable(self._progress):
            self._progress(*latest[1:])
        elif latest and self._progress and time.monotonic() >= self._due:
            print(f"\r{latest[0]:{self._width}}", end="", file=sys.stderr, flush=True)
            self._due, self._width = time.monotonic() + SECONDS_BETWEEN_LINES, len(latest[0])

    def close(self) -> None:
        if self._width:
            print(file=sys.stderr)


class Finder:
    """A search. One of the static methods says what for, and `find` makes it.

    Their arguments are the flags of `lifeworks find`. Where a pattern is wanted, whatever `Pattern` opens will do.

    >>> Finder.ship("2c/4", width=5).find()[0].apgcode
    'xq4_6frc'
    >>> len(Finder.still_life(8).find(all=True))
    9
    """

    __module__ = "lifeworks"

    _request: dict[str, Any]
    _rule: Rule

    @staticmethod
    def _of(goal: object, rule: Rule, **settings: object) -> Finder:
        finder = Finder()
        finder._request, finder._rule = {"goal": goal, "settings": settings}, rule
        finder._compiled()
        return finder

    def _compiled(self, most: int | None = 1, part: Size = (1, 1), **settings: object) -> _native.Finder:
        request = self._request | {"most": most, "part": _pair("part", part)}
        request["settings"] = request["settings"] | settings
        return _native.Finder(json.dumps(request), self._rule._parsed)

    @staticmethod
    def ship(
        speed: str,
        *,
        width: int | None = None,
        box: Size | None = None,
        symmetry: str | None = None,
        exclude: Given | Iterable[Given] = (),
        rule: Rule | Path | None = None,
    ) -> Finder:
        """A spaceship of exactly this speed, `2c/5`, `c/4d` or `(2,1)c/6`, within a `width` or a `box`."""
        return Finder._of(
            {"ship": speed},
            _rule(rule),
            width=_count("width", width),
            in_box=_pair("box", box),
            symmetry=symmetry,
            exclude=_each(exclude, _rule(rule)),
        )

    @staticmethod
    def oscillator(
        period: int, box: Size, *, symmetry: str | None = None, rule: Rule | Path | None = None
    ) -> Finder:
        """An oscillator of exactly this period, that stays in one box of `(width, height)`."""
        goal = {"oscillator": _count("period", period)}
        return Finder._of(goal, _rule(rule), in_box=_pair("box", box), symmetry=symmetry)

    @staticmethod
    def still_life(cells: int, *, rule: Rule | Path | None = None) -> Finder:
        """A strict still life of this many cells."""
        return Finder._of({"still_life": _count("cells", cells)}, _rule(rule))

    @staticmethod
    def densest(box: Size, *, symmetry: str | None = None, rule: Rule | Path | None = None) -> Finder:
        """The stable pattern with the most cells in a `(width, height)`."""
        return Finder._of("densest", _rule(rule), in_box=_pair("box", box), symmetry=symmetry)

    @staticmethod
    def parent(
        target: Given | None = None,
        *,
        word: str | None = None,
        shrink: int | None = None,
        generations: int | None = None,
        margin: int | None = None,
        free_outside: bool = False,
        fewest_cells: bool = False,
    ) -> Finder:
        """A pattern that becomes the `target`, or a `word`. A picture can first `shrink` to so many cells across."""
        if target is not None and word is None:
            pattern = _pattern(target)
        elif target is None and word is not None:
            pattern = Pattern._of(_native.word(word), Rule())
        else:
            raise InputError("a parent needs either a target or a word")
        if side := _arguments.positive("shrink", shrink):
            pattern = pattern._with(_native.shrunk(pattern._document, side))
        return Finder._of(
            {"parent": _cells(pattern)},
            pattern.rule,
            generations=_count("generations", generations),
            margin=_count("margin", margin),
            free_outside=bool(free_outside) or None,
            fewest_cells=bool(fewest_cells) or None,
        )

    @staticmethod
    def completion(
        pattern: Given,
        *,
        unknown: Pattern | None = None,
        period: int | None = None,
        moves: Size | None = None,
        margin: int | None = None,
        fewest_cells: bool = False,
    ) -> Finder:
        """The rest of a pattern, so that it is still, or has the `period` and `moves` by `(dx, dy)` in it.

        The unknown cells are the live ones of `unknown`, or are written `?` in the pattern's text or file.
        """
        if unknown is None and not isinstance(pattern, Pattern):
            known, marks, notes = _native.read_with_unknown(os.fsdecode(pattern))
            for note in notes:
                warnings.warn(note, Note, stacklevel=2)
            rule = Rule(known.rule().spelling())
            pattern, unknown = Pattern._of(known, rule), Pattern._of(marks, rule)
        pattern = _pattern(pattern)
        return Finder._of(
            {"completion": {"known": _cells(pattern), "unknown": _cells(unknown or Pattern())}},
            pattern.rule,
            period=_count("period", period),
            moves=_pair("moves", moves, -(2**31)),
            margin=_count("margin", margin),
            fewest_cells=bool(fewest_cells) or None,
        )

    @staticmethod
    def collision(
        gliders: int,
        *,
        within: int | None = None,
        makes: Given | None = None,
        debris: bool = False,
        ship: Given | None = None,
        rule: Rule | Path | None = None,
    ) -> Finder:
        """A collision of two or three gliders, perhaps one that `makes` a wanted object."""
        return Finder._of(
            {"collision": _count("gliders", gliders)},
            _rule(rule),
            within=_count("within", within),
            makes=_cells(makes, _rule(rule)),
            debris=bool(debris) or None,
            of_ship=_cells(ship, _rule(rule)),
        )

    @staticmethod
    def catalyst(
        reaction: Given,
        *,
        catalysts: int | None = None,
        using: Given | Iterable[Given] = (),
        generations: int | None = None,
        recovery: int | None = None,
        briefly: bool = False,
    ) -> Finder:
        """One or two still lifes that survive a reaction and change it."""
        pattern = _pattern(reaction)
        return Finder._of(
            {"catalyst": _cells(pattern)},
            pattern.rule,
            catalysts=_count("catalysts", catalysts),
            using=_each(using, pattern.rule),
            generations=_count("generations", generations),
            recovery=_count("recovery", recovery),
            briefly=bool(briefly) or None,
        )

    def dimacs(self) -> str:
        """The problem as a formula for another SAT solver. Its comments say which variable is which cell."""
        return self._compiled().dimacs()

    def find(
        self,
        *,
        all: bool = False,
        at_most: int | None = None,
        timeout: float | None = None,
        checkpoint: Path | None = None,
        checkpoint_every: float = 10,
        part: Size = (1, 1),
        scheduler: Any = None,
        parts: int | None = None,
        order: int | None = None,
        threads: int | None = None,
        memory: int | None = None,
        progress: bool | Progress | None = None,
    ) -> Findings:
        """Searches for one answer, for `at_most` so many, or for `all`.

        When `timeout` seconds or the `memory` run out, the findings say so. With a `checkpoint` file, the same call
        resumes after that, Ctrl-C or a crash. `part=(3, 16)` does the third of sixteen parts.

        `scheduler` is the address of a Dask scheduler, or a `distributed.Client`, whose workers then run the search in
        64 `parts`. That needs `lifeworks[dask]`.

        `progress` is a function, which is given a guess at the share that is done, or `None`, and the finds so far. Or
        it says whether to print those, which by default is done in a terminal or a notebook.
        """
        most = _arguments.positive("at_most", at_most) or (None if all else 1)
        finder = self._compiled(most, part, order=_count("order", order))
        timeout = None if timeout is None else _arguments.seconds("timeout", timeout)
        every = _arguments.seconds("checkpoint_every", checkpoint_every)
        file = None if checkpoint is None else (os.path.abspath(os.fsdecode(checkpoint)), every)
        with contextlib.closing(_Listener(progress)) as hear:
            if scheduler is None:
                if parts is not None:
                    raise InputError("parts are for a scheduler; one is done here with part=(3, 16)")
                limits = _arguments.threads(threads), _arguments.memory(memory)
                return findings_of(*finder.find(*limits, timeout, file, hear))
            if threads is not None or memory is not None:
                raise InputError("with a scheduler, the workers have their own threads and memory")
            whole = _native.Parts(finder, _arguments.positive("parts", parts), file)
            try:
                _gather(whole, finder.request(), scheduler, timeout, hear)
            finally:
                report = whole.findings()
            return findings_of(*report)


def _gather(
    whole: _native.Parts, request: str, scheduler: Any, timeout: float | None, hear: _Listener
) -> None:
    from . import _search_cluster

    whole.tell(hear)
    if not whole.missing():
        return
    arrivals = _search_cluster.search(
        scheduler, request, whole.missing(), whole.count(), lambda note: hear([note], None), timeout
    )
    with contextlib.closing(arrivals):
        for number, findings in arrivals:
            if not whole.add(number, findings):
                raise ClusterError("a worker sent something other than findings")
            whole.tell(hear)
            if not whole.missing():
                return
