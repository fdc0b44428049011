"""The homework check. The command does it, so that a student and a marker see the same words."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass

from . import _arguments, _command, _reading
from ._arguments import Path
from ._errors import InputError
from ._pickling import Record
from ._rule import Rule, text_of


@dataclass(frozen=True, kw_only=True, repr=False)
class BoardCheck(Record):
    """The outcome of `check_board`. It is true if the output is correct."""

    __module__ = "lifeworks"

    correct: bool
    report: str
    """What `lifeworks board --check` prints, which `str` gives too."""
    generation: int | None
    """The first wrong one."""
    line: int | None
    """Where that starts in the output, from 1."""
    cells: tuple[tuple[int, int], ...]
    """Its wrong cells, as (x, y) from the board's top left."""
    likely_bugs: tuple[str, ...]
    """Mistakes that together would give just this output."""

    def __bool__(self) -> bool:
        return self.correct

    def __str__(self) -> str:
        return self.report

    def __repr__(self) -> str:
        return f"<BoardCheck: {self.report.splitlines()[0]}>"


def check_board(
    output: _reading.Source,
    *,
    start: _reading.Source | None = None,
    size: tuple[int, int] | None = None,
    wrap: bool = False,
    rule: Rule | Path | None = None,
    live: str | None = None,
) -> BoardCheck:
    """Checks the generations that a Life program printed, as `lifeworks board --check` does.

    `output` is a file, text of several lines, bytes or an open file. Its first board is the start, unless `start`
    gives one in any of those forms. `size` is the board's (width, height), and `wrap` joins its opposite edges. `live`
    is the symbol of a live cell, where that is unclear.

    >>> check_board("...\\nOOO\\n...\\n\\n.O.\\n.O.\\n.O.\\n")
    <BoardCheck: Correct: generations 0 to 1 follow the rules.>
    """
    if size is not None and len(size) != 2:
        raise InputError("size is (width, height)")
    flags = _command.flags(
        size=size and "x".join(str(_arguments.positive("size", side)) for side in size),
        wrap=bool(wrap),
        rule=None if rule is None else text_of(rule),
        live=live,
    )
    files = ["--check", _file("output", output), *([] if start is None else [_file("start", start)])]
    report, facts = (_command.run("board", *files, *flags, *more) for more in ([], ["--json"]))
    found = json.loads(facts)
    return BoardCheck(
        correct=found["correct"],
        report=report.rstrip(),
        generation=None if found["correct"] else int(found["generation"]),
        line=found.get("line"),
        cells=tuple((int(cell["x"]), int(cell["y"])) for cell in found.get("cells", ())),
        likely_bugs=tuple(found.get("likely_bugs", ())),
    )


def _file(name: str, source: _reading.Source) -> str | _command.File:
    what = _reading.argument_or_content(source)
    if isinstance(what, bytes):
        return name, what
    if not what or "\n" in what:
        return name, what.encode(errors="replace")
    # A name that starts with a dash would be taken for a flag, or for standard input.
    return os.path.join(os.curdir, what) if what.startswith("-") else what
