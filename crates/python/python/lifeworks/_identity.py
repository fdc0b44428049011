"""The answer to "what is it?"."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _arguments, _native
from ._arguments import Bounds, Count
from ._pickling import Record

if TYPE_CHECKING:
    from ._pattern import Pattern


@dataclass(frozen=True, kw_only=True)
class Sighting(Record):
    """An object at a place, described as it would be if it were alone."""

    __module__ = "lifeworks"

    kind: str
    name: str | None
    apgcode: str | None
    population: int
    bounds: Bounds


@dataclass(frozen=True, kw_only=True)
class Statistics(Record):
    """Figures about a still life, an oscillator or a spaceship."""

    __module__ = "lifeworks"

    population: tuple[int, int]
    """The lowest and the highest."""
    bounding_box: tuple[int, int]
    """Width and height."""
    heat: float
    """How many cells change in a generation, on average."""
    rotor: int | None
    """For what stays in place, how many cells change at some time."""
    stator: int | None
    """For what stays in place, how many live cells never change."""
    volatility: float | None
    """The rotor's share of those two."""
    strict_volatility: float | None
    """The share of them that go through the full period."""
    mod: int
    """The generations until it first comes back turned, mirrored or as it was."""
    symmetry: str
    """Of its first phase, such as `C1` or `D8`."""
    totalistic_rules: tuple[str, str] | None
    """The least and the greatest rule in which it evolves just the same."""
    isotropic_rules: tuple[str, str] | None
    """The same among isotropic rules."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Identity(Record):
    """What a pattern is and what becomes of it, from `Pattern.identify`. What does not apply is `None` or empty."""

    __module__ = "lifeworks"

    summary: str
    """One sentence, which `str` gives too."""
    kind: str
    """`empty`, `still life`, `oscillator`, `spaceship`, `dies`, `settles`, `gun`, `puffer`, `grows` or `unknown`."""
    certainty: str
    """`proved`, or `observed` for as long as it was watched."""
    generations_watched: int
    name: str | None
    """Its name in the catalogue."""
    apgcode: str | None
    period: int | None
    dx: int | None
    """How far right it moves in a period."""
    dy: int | None
    """How far down."""
    speed: str | None
    """Such as `c/4 diagonal`."""
    lifespan: int | None
    """For what dies or settles, the first generation at which it has done so."""
    final_population: int | None
    growth: str | None
    """`linear`, `quadratic` or `other`."""
    objects: Counter[str] = field(hash=False)
    """By apgcode: what it is made of if it is periodic, or what is left if it settles."""
    emits: Counter[str] = field(hash=False)
    """By apgcode: what a gun or a puffer adds in each period."""
    statistics: Statistics | None
    scene: tuple[Sighting, ...]
    """What is there at the start, in reading order. Empty if the pattern is too large to take apart."""

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Identity: {self.summary}>"


def _counted(objects: list[tuple[str, int]]) -> Counter[str]:
    # Objects too large for a code of their own can share one.
    counts = Counter[str]()
    for apgcode, count in objects:
        counts[apgcode] += count
    return counts


def identify(
    self: Pattern,
    *,
    max_generations: Count = 2**24,
    timeout: float = 20.0,
    threads: int | None = None,
    memory: int | None = None,
) -> Identity:
    """What it is, and what becomes of it. Past `max_generations` or `timeout` seconds, the kind is `unknown`.

    >>> Pattern("acorn").identify().lifespan
    5206
    """
    budget = min(_arguments.generations(max_generations), 2**64 - 1), _arguments.seconds("timeout", timeout)
    fields = _native.identify(self._document, *budget, _arguments.threads(threads), _arguments.memory(memory))
    fields["objects"], fields["emits"] = _counted(fields["objects"]), _counted(fields["emits"])
    fields["statistics"] = fields["statistics"] and Statistics(**fields["statistics"])
    fields["scene"] = tuple(
        Sighting(**seen | {"bounds": Bounds(*seen["bounds"])}) for seen in fields["scene"]
    )
    fields["dx"], fields["dy"] = fields.pop("displacement") or (None, None)
    return Identity(**fields)
