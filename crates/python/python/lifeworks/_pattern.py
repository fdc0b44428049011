"""Patterns as values."""

from __future__ import annotations

import operator
import os
import warnings
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from . import _arguments, _checkpoint, _gliders, _identity, _native, _objects, _pickling, _picture, _reading
from ._arguments import Bounds, Count, Path
from ._errors import InputError, Note
from ._rule import Rule
from ._universe import Universe

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray

_Line = SupportsIndex | slice


class Pattern:
    """Cells under a rule, at a generation. A pattern never changes; each operation gives a new one.

    `source` is a file, a catalogue name, an apgcode, RLE, `soup:WxH[:SEED][:DENSITY]`, text of several lines,
    bytes or an open file. Without it the pattern is empty. `rule` replaces its rule, and `rules` names folders of
    `.rule` files. `pick` takes the Nth of several patterns in a file, from 1. `live` is the symbol of a live cell,
    for a grid where that is unclear. What the reader had to choose or leave out is reported as a `Note` warning.

    `p[n]` advances, `p(dx, dy)` moves, `p[x0:x1, y0:y1]` crops, `p[x, y]` is a cell's state, and `| & - ^`
    combine. Patterns are equal when their rules and cells are, whatever their generations and comments.

    >>> glider = Pattern("glider")
    >>> glider[4] == glider(-1, -1)
    True
    """

    __module__ = "lifeworks"
    __slots__ = ("_document", "_hash", "_rule")
    # Python would otherwise loop over p[0], p[1] and so on for ever.
    __iter__ = None

    def __init__(
        self,
        source: _reading.Source | None = None,
        *,
        rule: Rule | Path | None = None,
        rules: Path | Iterable[Path] = (),
        pick: int | None = None,
        live: str | None = None,
    ) -> None:
        self._hash: int | None = None
        if source is not None:
            self._document, self._rule = _reading.read(source, rule, rules, pick, live)
        else:
            self._rule = Rule("Life" if rule is None else rule, rules=rules)
            self._document = _native.Document(self._rule._parsed)

    @staticmethod
    def _of(document: _native.Document, rule: Rule) -> Pattern:
        pattern = Pattern.__new__(Pattern)
        pattern._document, pattern._rule, pattern._hash = document, rule, None
        return pattern

    def _with(self, document: _native.Document) -> Pattern:
        return Pattern._of(document, self._rule)

    def _with_part(self, part: _native.Document) -> Pattern:
        # A part has no comments, but these may hold the rule's file, which a saved part needs too.
        return self._with(self._document.with_cells_of(part) if self._rule._file else part)

    @staticmethod
    def from_array(
        array: ArrayLike, *, rule: Rule | Path = "B3/S23", at: tuple[int, int] | None = None
    ) -> Pattern:
        """The pattern whose states are `array[y, x]`.

        `at` is the (x, y) of the first element. By default that is (0, 0), or on a bounded grid what centres it.

        >>> Pattern.from_array([[1, 1], [1, 1]]) == Pattern("block")
        True
        """
        from . import _arrays

        blank = Pattern(rule=rule)
        document, width, height = _arrays.with_array(blank._document, array)
        document.check(grid_too=False)
        if at is not None and len(at) != 2:
            raise InputError("at is (x, y)")
        if at is None:
            at = (-(width // 2), -(height // 2)) if any(blank._rule._parsed.grid()[2:]) else (0, 0)
        return blank._with(document)(*at)

    @staticmethod
    def from_coordinates(
        cells: ArrayLike | Iterable[Iterable[int]], *, rule: Rule | Path = "B3/S23"
    ) -> Pattern:
        """The pattern with these `(x, y)` or `(x, y, state)` cells. Of two states for a cell, the later holds.

        >>> Pattern.from_coordinates({(0, 0), (1, 0), (2, 0)}).apgcode
        'xp2_7'
        """
        from . import _arrays

        blank = Pattern(rule=rule)
        document = _arrays.with_coordinates(blank._document, cells)
        document.check(grid_too=False)
        return blank._with(document)

    def to_array(self, region: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """The states in `(left, top, width, height)`, as `array[y, x]`.

        The default region is the rule's grid if that is finite, and otherwise the pattern's bounds.
        """
        from . import _arrays

        if region is None:
            self._document.check(grid_too=self._rule.grid is not None)
            region = self._rule.grid or self.bounds or (0, 0, 0, 0)
        return _arrays.to_array(self._document, _arguments.region(region))

    def to_coordinates(self, *, states: bool | None = None) -> NDArray[np.int64]:
        """A row of `(x, y)` or `(x, y, state)` for each cell, in reading order. `.tolist()` makes a list of them.

        By default states are given if the rule has more than two.
        """
        from . import _arrays

        return _arrays.coordinates(self._document, self._rule.states > 2 if states is None else states)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a pattern is not stored as an array, so it has to be copied")
        return self.to_array() if dtype is None else self.to_array().astype(dtype)

    def to_text(self, format: str = "rle") -> str:
        """The pattern as `rle`, `mc`, `cells`, `grid`, `lif`, `csv` or `apgcode`."""
        self._document.check(grid_too=True)
        return _native.write(self._document, format).decode()

    def save(self, path: Path, *, format: str | None = None) -> None:
        """Saves it in the format that the extension names, with gzip for `.gz`. A failure leaves an old file whole.

        What the file loses, or will not mean to Golly or LifeViewer, is reported as a `Note` warning.
        """
        self._document.check(grid_too=True)
        name = os.fsdecode(path)
        format = format or _arguments.extension(name)
        _native.save(self._document, name, format, name.lower().endswith(".gz"))
        for note in _native.save_notes(self._document, format):
            warnings.warn(note, Note, stacklevel=2)

    @property
    def rule(self) -> Rule:
        """Its rule, with the grid."""
        return self._rule

    @property
    def generation(self) -> int:
        """The generation that the cells are at."""
        return self._document.generation()

    @property
    def population(self) -> int:
        """How many cells are in a state other than 0."""
        return self._document.population()

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle around those cells, or `None` if there are none."""
        bounds = self._document.bounds()
        return Bounds(*bounds) if bounds else None

    @property
    def name(self) -> str | None:
        """The name that its file gave it. `identify` finds the name of what it is."""
        return self._document.name()

    @property
    def author(self) -> str | None:
        """Who found it, if its file said."""
        return self._document.author()

    @property
    def comments(self) -> list[str]:
        """Its file's other comments, a line each."""
        return self._document.comments()

    @property
    def apgcode(self) -> str:
        """Catagolue's code for a still life, an oscillator or a spaceship. Anything else is an `InputError`."""
        if self._rule.states == 2 and not any(self._rule._parsed.grid()[2:]):
            return self.to_text("apgcode").strip()
        # These rules' codes cannot be read back, so they are no format to write in.
        identity = self.identify()
        if identity.apgcode is None:
            raise InputError(f"this pattern has no apgcode: {identity}")
        return identity.apgcode

    def with_rule(self, rule: Rule | Path) -> Pattern:
        """The same cells, in the same places, under another rule."""
        rule = Rule(rule)
        pattern = Pattern._of(self._document.with_rule(rule._parsed), rule)
        pattern._document.check(grid_too=False)
        return pattern

    def with_generation(self, generation: Count) -> Pattern:
        """The same cells, said to be at another generation."""
        return self._with(self._document.with_generation(_arguments.generations(generation)))

    def advance(
        self,
        generations: Count = 1,
        *,
        checkpoint: Path | None = None,
        checkpoint_every: float = 10.0,
        engine: str = "auto",
        threads: int | None = None,
        memory: int | None = None,
    ) -> Pattern:
        """The pattern so many generations later, as `p[generations]` is. `Universe` explains the last settings.

        With `checkpoint`, the progress is saved in that file every `checkpoint_every` seconds, so after Ctrl-C or a
        crash the same call resumes. So does `lifeworks run`, whose file it is.

        >>> Pattern("gosper-gun").advance("1e30").generation == 10**30
        True
        """
        universe = Universe(self, engine=engine, threads=threads, memory=memory)
        if checkpoint is None:
            return universe.advance(generations).pattern
        return _checkpoint.advance(self, generations, checkpoint, checkpoint_every, universe._settings)

    def __call__(self, dx: SupportsIndex, dy: SupportsIndex) -> Pattern:
        """The pattern moved `dx` cells to the right and `dy` cells down."""
        return self._with(self._document.translated(operator.index(dx), operator.index(dy)))

    def rotate(self, quarter_turns: int = 1) -> Pattern:
        """The pattern turned clockwise about the cell (0, 0), or anticlockwise for a negative number."""
        quarter_turns = _arguments.integer("quarter_turns", quarter_turns)
        if 90 <= abs(quarter_turns) <= 360 and quarter_turns % 90 == 0:
            raise InputError(f"rotate counts quarter turns, not degrees; write rotate({quarter_turns // 90})")
        return self._with(self._document.rotated(quarter_turns % 4))

    def flip_left_right(self) -> Pattern:
        """The mirror image in which each x becomes -x."""
        return self._with(self._document.flipped_left_right())

    def flip_top_bottom(self) -> Pattern:
        """The mirror image in which each y becomes -y."""
        return self._with(self._document.flipped_top_bottom())

    def crop(self, region: tuple[int, int, int, int]) -> Pattern:
        """The cells in `(left, top, width, height)`, where they are."""
        return self._with_part(self._document.cropped(_arguments.region(region)))

    @overload
    def __getitem__(self, key: tuple[SupportsIndex, SupportsIndex]) -> int: ...
    @overload
    def __getitem__(self, key: Count | tuple[slice, _Line] | tuple[_Line, slice]) -> Pattern: ...
    def __getitem__(self, key: Count | tuple[_Line, _Line]) -> Pattern | int:
        """`p[n]` advances, `p[x, y]` is a cell's state, and `p[x0:x1, y0:y1]` crops. Negative numbers are places."""
        if isinstance(key, slice) or (isinstance(key, tuple) and len(key) != 2):
            raise TypeError("write p[generations], p[x, y] or p[x0:x1, y0:y1]")
        if not isinstance(key, tuple):
            return self.advance(key)
        x, y = key
        if not isinstance(x, slice) and not isinstance(y, slice):
            return self._document.state(operator.index(x), operator.index(y))
        bounds = self.bounds or Bounds(0, 0, 0, 0)
        (left, width), (top, height) = (
            _span(x, bounds.left, bounds.right),
            _span(y, bounds.top, bounds.bottom),
        )
        return self.crop((left, top, width, height))

    def _phase(self) -> int:
        """Under a B0 rule the background flashes, so the same cells mean two things."""
        return self.generation % 2 if self._rule._parsed.alternates() else 0

    def _alike(self, other: Pattern) -> _native.Document:
        if self._rule != other._rule:
            raise InputError(f"the rules {self._rule} and {other._rule} differ; change one with with_rule")
        if self._phase() != other._phase():
            raise InputError(f"under {self._rule}, odd and even generations cannot be put together")
        return other._document

    def _combine(self, other: Pattern, how: Callable[[_native.Document], _native.Document]) -> Pattern:
        return self._with_part(how(self._alike(other))) if isinstance(other, Pattern) else NotImplemented

    def __or__(self, other: Pattern) -> Pattern:
        """The cells of either. Where both have one, it takes its state from the right."""
        return self._combine(other, self._document.union)

    def __and__(self, other: Pattern) -> Pattern:
        """The cells of the left at the places where the right has one."""
        return self._combine(other, self._document.intersection)

    def __sub__(self, other: Pattern) -> Pattern:
        """The cells of the left at the places where the right has none."""
        return self._combine(other, self._document.difference)

    def __xor__(self, other: Pattern) -> Pattern:
        """The cells at the places where exactly one has one."""
        return self._combine(other, self._document.symmetric_difference)

    find = _objects.find
    replace = _objects.replace
    objects = _objects.objects
    ships = _gliders.ships
    rewind = _gliders.rewind
    conduit = _gliders.conduit
    identify = _identity.identify
    render = _picture.render

    def _repr_png_(self) -> bytes | None:
        try:
            return self.render(size=480).data
        except InputError:
            # It has been moved off its grid, and the notebook shows its repr.
            return None

    def __repr__(self) -> str:
        population, bounds = self.population, self.bounds
        cells = f"{_brief(population)} cell{'s' * (population != 1)}"
        if bounds:
            left, top, width, height = map(_brief, bounds)
            cells += f" in {width}×{height} at ({left}, {top})"
        return f"<Pattern: {cells}, rule {self._rule}, generation {_brief(self.generation)}>"

    def __bool__(self) -> bool:
        return self.population != 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        is_alike = (self._rule, self._phase()) == (other._rule, other._phase())
        return is_alike and self._document.same_cells(other._document)

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self._rule, self._phase(), self._document.hash_of_cells()))
        return self._hash

    def __copy__(self) -> Pattern:
        return self

    def __deepcopy__(self, memo: object) -> Pattern:
        return self

    def __getstate__(self) -> tuple[int, Rule, bytes]:
        return _pickling.VERSION, self._rule, _native.write(self._document, "mc")

    def __setstate__(self, state: tuple[int, Rule, bytes]) -> None:
        _pickling.check(state[0])
        _, self._rule, macrocell = state
        # Read without the grid, which would cut off cells that have been moved past its edge.
        with self._rule._folders() as folders:
            document, _ = _native.read(macrocell, str(self._rule).partition(":")[0], folders, None, None)
        self._document, self._hash = document.with_rule(self._rule._parsed), None


def _span(line: _Line, first: int, end: int) -> tuple[int, int]:
    """The start and the length of a slice, whose open ends are `first` and `end`."""
    if not isinstance(line, slice):
        return operator.index(line), 1
    if line.step not in (None, 1):
        raise InputError("a slice of a pattern has no step")
    start = first if line.start is None else operator.index(line.start)
    return start, max(0, (end if line.stop is None else operator.index(line.stop)) - start)


def _brief(number: int) -> str:
    """Python refuses to print an integer of thousands of digits, and nobody would read it."""
    return str(number) if abs(number) < 10**40 else f"about {'-' * (number < 0)}2^{number.bit_length() - 1}"
