"""The small board of the classroom exercise."""

from __future__ import annotations

import warnings
from collections.abc import Iterable

from . import _arguments, _native, _pickling
from ._arguments import Path
from ._errors import InputError, Note
from ._rule import Rule

# Larger than any board, and small enough for Rust to take and refuse.
_MOST_SIDE = 2**31


def _side(name: str, value: int) -> int:
    length = _arguments.integer(name, value)
    if length < 1:
        raise InputError(f"{name} must be at least 1, not {length}")
    return min(length, _MOST_SIDE)


def sides(size: tuple[int, int] | None) -> tuple[int, int] | None:
    if size is not None and len(size) != 2:
        raise InputError("size is (width, height)")
    return size and (_side("width", size[0]), _side("height", size[1]))


def parsed(rule: Rule | Path | None) -> _native.Rule | None:
    return None if rule is None else Rule(rule)._parsed


def read(
    source: str | bytes, size: tuple[int, int] | None, rule: _native.Rule | None, live: str | None
) -> _native.Board:
    cells, notes = _native.Board.read(source, size, rule, live)
    for note in notes:
        warnings.warn(note, Note, stacklevel=3)
    return cells


def _is_alive(cell: object) -> bool:
    # Any text is true in Python, even "." and "0".
    if cell not in (0, 1):
        raise InputError(f"a cell is 0, 1, False or True, not {cell!r}")
    return bool(cell)


class Board:
    """A small rectangle of live and dead cells, which knows why each lives or dies. It starts empty.

    x is the column and y the row, from 0 at the top left. Cells off the board are dead, unless `wrap` joins its
    opposite edges. `rule` is any like `B36/S23`, without B0. `str` gives the rows in `.` and `O`.

    >>> board = Board(3, 3)
    >>> for x in range(3):
    ...     board.set(x, 1)
    >>> print(board.next_generation())
    . O .
    . O .
    . O .
    """

    __module__ = "lifeworks"
    __slots__ = ("_cells",)

    _cells: _native.Board

    def __init__(
        self, width: int = 19, height: int = 19, *, wrap: bool = False, rule: Rule | Path | None = None
    ) -> None:
        blank = _native.Board(_side("width", width), _side("height", height))
        self._cells = blank.under(parsed(rule), bool(wrap))

    @classmethod
    def _of(cls, cells: _native.Board, wrap: bool = False, rule: Rule | Path | None = None) -> Board:
        board = cls.__new__(cls)
        board._cells = cells.under(parsed(rule), bool(wrap))
        return board

    @classmethod
    def from_rows(
        cls, rows: Iterable[Iterable[object]], *, wrap: bool = False, rule: Rule | Path | None = None
    ) -> Board:
        """From rows of 0 and 1 or of booleans, top first. Rows that are strings are read as `from_text` reads."""
        listed: list[Iterable[object]] = [*(rows.splitlines() if isinstance(rows, str) else rows)]
        if listed and all(isinstance(row, str) for row in listed):
            return cls.from_text("\n".join(str(row).rstrip("\r\n") for row in listed), wrap=wrap, rule=rule)
        return cls._of(_native.Board.from_rows([list(map(_is_alive, row)) for row in listed]), wrap, rule)

    @classmethod
    def from_text(
        cls,
        text: str,
        *,
        size: tuple[int, int] | None = None,
        wrap: bool = False,
        rule: Rule | Path | None = None,
        live: str | None = None,
    ) -> Board:
        """From the text of a start file. A grid keeps its size, and other patterns are centred on 19×19 or `size`.

        `live` is the symbol of a live cell, where that is unclear.
        """
        if not isinstance(text, str):
            raise TypeError(f"text must be a string, not {type(text).__name__}")
        return cls._of(read(text.encode(errors="replace"), sides(size), parsed(rule), live), wrap)

    @classmethod
    def classroom(cls, *, wrap: bool = False, rule: Rule | Path | None = None) -> Board:
        """The start that `lifeworks board` prints."""
        return cls._of(_native.Board.built_in(exam=False), wrap, rule)

    @classmethod
    def exam(cls, *, wrap: bool = False, rule: Rule | Path | None = None) -> Board:
        """A start on which every bug that `check_board` knows shows at once."""
        return cls._of(_native.Board.built_in(exam=True), wrap, rule)

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._cells.size()[0]

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._cells.size()[1]

    @property
    def wrap(self) -> bool:
        """Whether opposite edges are joined."""
        return self._cells.wraps()

    @property
    def rule(self) -> Rule:
        """The rule for a cell, without the board's size and edges."""
        return Rule(self._cells.rule())

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._cells.population()

    def _cell(self, x: int, y: int) -> tuple[int, int]:
        x, y = _arguments.integer("x", x), _arguments.integer("y", y)
        width, height = self._cells.size()
        if not (0 <= x < width and 0 <= y < height):
            raise IndexError(f"column {x}, row {y} is off the {width}×{height} board")
        return x, y

    def get(self, x: int, y: int) -> bool:
        """Whether a cell is alive. One that is off the board, as at -1, raises `IndexError`."""
        return self._cells.get(*self._cell(x, y))

    def set(self, x: int, y: int, alive: bool = True) -> None:
        """Makes a cell alive or dead."""
        self._cells.set(*self._cell(x, y), _is_alive(alive))

    def live_neighbors(self, x: int, y: int) -> int:
        """How many of a cell's eight neighbours are alive."""
        return self._cells.live_neighbors(*self._cell(x, y))

    def fate(self, x: int, y: int) -> str:
        """What happens to a cell next: `birth`, `survival`, `loneliness`, `overcrowding` or `stays dead`."""
        return self._cells.fate(*self._cell(x, y))

    def fates(self) -> str:
        """The rows, with `+` for a birth, `O` for survival, `L` for loneliness and `X` for overcrowding."""
        return self._cells.text(fates=True)

    def next_generation(self) -> Board:
        """A new board, one generation later."""
        return self._of(self._cells.next_generation())

    def to_rows(self) -> list[list[bool]]:
        """The cells, indexed `[y][x]`."""
        return [[symbol == "O" for symbol in row[::2]] for row in str(self).splitlines()]

    def __str__(self) -> str:
        return self._cells.text(fates=False)

    def __repr__(self) -> str:
        return f"<Board: {self.width}×{self.height}, {self.population} alive>"

    def __eq__(self, other: object) -> bool:
        return self.__getstate__() == other.__getstate__() if isinstance(other, Board) else NotImplemented

    def __getstate__(self) -> tuple[int, list[list[bool]], bool, str]:
        return _pickling.VERSION, self.to_rows(), self.wrap, self._cells.rule()

    def __setstate__(self, state: tuple[int, list[list[bool]], bool, str]) -> None:
        _pickling.check(state[0])
        self._cells = _native.Board.from_rows(state[1]).under(parsed(state[3]), state[2])
