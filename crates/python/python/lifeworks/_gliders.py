"""The methods of `Pattern` for those who build with gliders, and their results."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _arguments, _native
from ._arguments import Bounds, Count
from ._errors import Note
from ._pickling import Record

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ._pattern import Pattern


@dataclass(frozen=True, kw_only=True)
class Ship(Record):
    """A spaceship at a place."""

    __module__ = "lifeworks"

    name: str | None
    apgcode: str | None
    speed: str
    direction: str
    """A point of the compass, with north at the top: `E`, `SE`, or `ESE` for anything between them."""
    period: int
    dx: int
    """How far right it moves in a period."""
    dy: int
    """How far down."""
    lane: int
    """How many lanes to its right of the cell (0, 0) it flies. A glider's lanes are half a diagonal apart."""
    phase: int
    """From 0 up to its period. It rises by one in each generation."""
    timing: int
    """The generation in which it is, was or would be level with the cell (0, 0)."""
    bounds: Bounds
    pattern: Pattern
    """Its live cells, where they lie."""


@dataclass(frozen=True, kw_only=True, repr=False)
class ShipList(Record):
    """The ships in a pattern, from `Pattern.ships`. It can be looped over and indexed as its `ships` can."""

    __module__ = "lifeworks"

    summary: str
    """A few sentences, which `str` gives too."""
    ships: tuple[Ship, ...]
    """In reading order."""
    from_infinity: bool | None
    """Whether they can be rewound for ever without meeting anything. `None` where that cannot be told."""
    max_rewind: int | None
    """If they cannot, the most generations by which they can."""
    first_collision: int | None
    """The first generation that shows a collision. Only looked for if the rest is periodic."""
    rest_is_periodic: bool
    """Whether all other cells are still lifes and oscillators that leave one another alone."""

    def __len__(self) -> int:
        return len(self.ships)

    def __getitem__(self, index: int) -> Ship:
        return self.ships[index]

    def __iter__(self) -> Iterator[Ship]:
        return iter(self.ships)

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<ShipList: {self.summary}>"


@dataclass(frozen=True, kw_only=True)
class Signal(Record):
    """A ship or a reaction, as it goes into a conduit or comes out. What does not apply is `None`."""

    __module__ = "lifeworks"

    name: str
    direction: str | None
    generation: int
    """When a reaction is in its first phase, a ship going in is last whole, or one coming out is first whole."""
    bounds: Bounds
    """Where it is then."""
    lane: int | None
    timing: int | None
    delay: int | None = None
    """For an output, its generation less the input's."""
    turn: str | None = None
    """`left`, `right`, `straight` or `back`."""
    mirrored: bool | None = None
    """For a reaction like the input, whether it is a mirror image."""
    lag: int | None = None
    """For a ship like the input, how far it is behind one that had flown on, or turned at once where the lanes cross."""
    keeps_color: bool | None = None
    """From glider to glider, whether both lanes are even or both odd."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Conduit(Record):
    """What a mechanism does with its input, from `Pattern.conduit`."""

    __module__ = "lifeworks"

    summary: str
    """A few sentences, which `str` gives too."""
    inputs: tuple[Signal, ...]
    """One reaction, or the ships that it takes to work the mechanism once."""
    outputs: tuple[Signal, ...]
    """A reaction first, and then ships in the order in which they appear."""
    period: int
    """Of the mechanism, which is 1 if it is stable."""
    recovers: bool
    repeat_time: int | None
    """The least multiple of the period such that inputs may be that far apart, or any greater multiple."""
    repeat_time_if_eaten: int | None
    """The same if a Herschel that comes out has its first glider eaten, where that helps."""
    also_works_at: tuple[int, ...]
    """The smaller spacings that work too."""
    cells_left_out: int
    """How many cells are neither input nor mechanism: other ships, and whatever dies down by itself."""

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Conduit: {self.summary}>"


_TEXTS = {"name", "apgcode", "speed", "direction", "turn"}


def _decoded(key: str, value: Any) -> Any:
    """A report gives whole numbers as decimal strings."""
    # `int` refuses a string of thousands of digits.
    from decimal import Decimal

    if isinstance(value, list):
        return tuple(_decoded(key, item) for item in value)
    if isinstance(value, dict):
        fields = {key: _decoded(key, item) for key, item in value.items()}
        return Bounds(**fields) if key == "bounds" else fields
    return int(Decimal(value)) if isinstance(value, str) and key not in _TEXTS else value


def _report(summary: str, text: str) -> dict[str, Any]:
    import json

    return {"summary": summary, **_decoded("", json.loads(text))}


def ships(self: Pattern) -> ShipList:
    """Its ships with their direction, lane and phase, also those that are about to collide.

    >>> [(ship.direction, ship.lane) for ship in Pattern("gosper-gun")[60].ships()]
    [('SE', -14), ('SE', -14)]
    """
    summary, text, parts = _native.ships(self._document)
    report = _report(summary, text)
    each = zip(report.pop("ships"), parts, strict=True)
    return ShipList(ships=tuple(Ship(**ship, pattern=self._with_part(part)) for ship, part in each), **report)


def rewind(self: Pattern, generations: Count) -> Pattern:
    """The pattern with its ships moved back and its oscillators in their earlier phase.

    If that may not lead back to the pattern, there is a `Note` warning. The generation goes no further back than 0.

    >>> Pattern("glider").rewind(10**30)[10**30] == Pattern("glider")
    True
    """
    document, doubt = _native.rewind(self._document, _arguments.generations(generations))
    if doubt:
        warnings.warn(doubt, Note, stacklevel=2)
    return self._with(document)


def conduit(self: Pattern, *, input: Pattern | None = None, max_generations: Count = 4096) -> Conduit:
    """The output, the delay and the repeat time of a reflector or a conduit.

    The input is a ship on its way in, or a reaction such as a Herschel. It is found in the pattern, unless it is
    given as `input`, in its place; the pattern then need not hold it.

    >>> Pattern("snark").conduit(input=Pattern("3o$o$bo!")(13, 20)).repeat_time
    43
    """
    whole = self if input is None else self._with(self._document.union(_arguments.cells_of(input)))
    limit = min(_arguments.generations(max_generations), 2**64 - 1)
    report = _report(*_native.conduit(whole._document, None if input is None else input._document, limit))
    signals = {key: tuple(Signal(**signal) for signal in report[key]) for key in ("inputs", "outputs")}
    return Conduit(**report | signals)
