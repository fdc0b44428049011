"""The homework check."""

from __future__ import annotations

from dataclasses import dataclass

from . import _arguments, _board, _native, _reading
from ._arguments import Path
from ._board import Board
from ._pickling import Record
from ._rule import Rule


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
    """Advice on each of the `bugs`."""
    bugs: tuple[str, ...] = ()
    """The name of every simplest bug that gives exactly this wrong output."""
    untested: tuple[str, ...] = ()
    """The bugs that would have given this same, correct output. There are none after `Board.exam()`."""

    def __bool__(self) -> bool:
        return self.correct

    def __str__(self) -> str:
        return self.report

    def __repr__(self) -> str:
        return f"<BoardCheck: {self.report.splitlines()[0]}>"


def check_board(
    output: _reading.Source,
    *,
    start: Board | _reading.Source | None = None,
    size: tuple[int, int] | None = None,
    wrap: bool = False,
    rule: Rule | Path | None = None,
    live: str | None = None,
    first_board: int | None = None,
) -> BoardCheck:
    """Checks the generations that a Life program printed, as `lifeworks board --check` does.

    `output` is a file, text of several lines, bytes or an open file. Its first board is the start, unless `start`
    gives one, as a `Board` or in any of those forms. `size` is the board's (width, height), and `wrap` joins its
    opposite edges. `live` is the symbol of a live cell, where that is unclear, and `first_board` the number of the
    printed board at which the run starts, from 1.

    >>> check_board("...\\nOOO\\n...\\n\\n.O.\\n.O.\\n.O.\\n")
    <BoardCheck: Correct so far: generations 0 to 1 follow the rules.>
    """
    sides, parsed = _board.sides(size), _board.parsed(rule)
    board: _native.Board | None
    if isinstance(start, Board):
        board = start._cells
    else:
        board = None if start is None else _board.read(_file_or_content(start), sides, parsed, live)
    first = _arguments.positive("first_board", first_board)
    found = _native.check_board(_file_or_content(output), board, sides, bool(wrap), parsed, live, first)
    found.update({key: tuple(each) for key, each in found.items() if isinstance(each, list)})
    return BoardCheck(**found)


def _file_or_content(source: _reading.Source) -> str | bytes:
    what = _reading.argument_or_content(source)
    is_text = isinstance(what, str) and (not what or "\n" in what)
    return what.encode(errors="replace") if isinstance(what, str) and is_text else what
