"""A pattern that changes in place."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _arguments, _native, _pickling
from ._arguments import Bounds, Count

if TYPE_CHECKING:
    from ._pattern import Pattern

Settings = tuple[str, int | None, int | None]


def _signed(count: Count) -> int:
    """A number of generations, which may be negative."""
    if isinstance(count, str):
        text = count.strip()
        return -_arguments.generations(text[1:]) if text.startswith("-") else _arguments.generations(text)
    if isinstance(count, float) or (number := _arguments.integer("generations", count)) >= 0:
        return _arguments.generations(count)
    return -_arguments.generations(-number)


class Universe:
    """A pattern loaded into an engine, which keeps what it has learnt from one `advance` to the next.

    For many steps this is far quicker than `p = p[1]`. `engine` is `auto`, `reference`, `tiles`, `hashlife` or
    `streamlife`; all give the same cells. `threads` defaults to all cores, and `memory`, in bytes, to half of
    what is free.

    >>> universe = Universe(Pattern("r-pentomino"))
    >>> [universe.advance(100).population for _ in range(3)]
    [121, 120, 168]
    """

    __module__ = "lifeworks"
    __slots__ = ("_blank", "_native", "_settings")

    def __init__(
        self, pattern: Pattern, *, engine: str = "auto", threads: int | None = None, memory: int | None = None
    ) -> None:
        self._settings = engine, _arguments.threads(threads), _arguments.memory(memory)
        self._native = _native.Universe(_arguments.cells_of(pattern), *self._settings)
        # So that the first cells can be freed once the engine has loaded them.
        self._blank = pattern._with(_native.Document(pattern.rule._parsed))

    def advance(self, generations: Count = 1) -> Universe:
        """Advances in place, and returns this universe.

        After Ctrl-C or a `LimitError` it is still whole, at the generation that it reached.

        A negative number goes back, if the rule is reversible. Generations are never negative, so going back past 0
        ends at 0 or 1, whichever keeps odd generations odd.

        >>> ball = Pattern("o!", rule="M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15")
        >>> Universe(ball).advance(10**30).advance(-(10**30)).pattern == ball
        True
        """
        self._native.advance(_signed(generations))
        return self

    @property
    def pattern(self) -> Pattern:
        """The cells as they are now."""
        return self._blank._with(self._native.document())

    @property
    def generation(self) -> int:
        """The generation reached."""
        return self._native.generation()

    @property
    def population(self) -> int:
        """How many cells are in a state other than 0."""
        return self._native.population()

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle around those cells, or `None` if there are none."""
        bounds = self._native.bounds()
        return Bounds(*bounds) if bounds else None

    def __repr__(self) -> str:
        return f"<Universe of {self.pattern!r}>"

    def __getstate__(self) -> tuple[int, Pattern, Settings]:
        return _pickling.VERSION, self.pattern, self._settings

    def __setstate__(self, state: tuple[int, Pattern, Settings]) -> None:
        _pickling.check(state[0])
        _, pattern, (engine, threads, memory) = state
        Universe.__init__(self, pattern, engine=engine, threads=threads, memory=memory)
