"""The answer to "what is it?"."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from . import _arguments, _native
from ._arguments import Bounds, Count, Path
from ._names import Names, native_names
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
    """Its name, if it is known. A gun or a puffer is known by its core."""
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
    cut_short: tuple[tuple[str, str], ...] = ()
    """The `search`, or a field that was left empty, each with what there was too little of: `time` or `memory`."""
    other_names: tuple[str, ...] = ()
    finder: str | None = None
    year: int | None = None
    age: int | None = None
    """For a later generation of what the name stands for, such as a methuselah, how much later."""
    live_cells: str | None = None
    """Under History or Super, the verdict on the live cells alone. All else counts the marks as cells."""
    already_settled: bool = False
    """Whether it was given past generation 0, and had settled by then. `lifespan` is then only an upper bound."""
    holds_from: int | None = None
    """For a gun, a puffer or a stretcher, the generation from which it is one, unless that is the first."""
    apparent_period: int | None = None
    """For a gun or a puffer, the least period of its output alone."""
    front: tuple[str, ...] = ()
    """For a stretcher or the like, the speed of each end that moves."""
    rake: tuple[str, ...] = ()
    """For a puffer that leaves only spaceships, which ways they go: `forward`, `sideways` or `backward`."""
    core_population: int | None = None
    """For a gun or a puffer in the phase that was given, its cells without all that it has emitted."""
    core_box: tuple[int, int] | None = None
    """Their width and height."""

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Identity: {self.summary}>"


# The keys whose values the report gives as decimal strings.
_INTEGERS = {"generations_watched", "period", "dx", "dy", "lifespan", "final_population", "population"}
_INTEGERS |= {"rotor", "stator", "mod", "left", "top", "width", "height", "min", "max"}
_INTEGERS |= {"age", "holds_from", "apparent_period"}


def _decoded(report: dict[str, Any]) -> dict[str, Any]:
    # `int` refuses a string of thousands of digits.
    from decimal import Decimal

    def is_integer(key: str, value: object) -> bool:
        return key in _INTEGERS and isinstance(value, str) and value.lstrip("-").isdigit()

    return {key: int(Decimal(value)) if is_integer(key, value) else value for key, value in report.items()}


def _fields(record: type, report: dict[str, Any]) -> dict[str, Any]:
    """What a report has for each field of a class. It leaves out the keys that do not apply."""
    return {each.name: report.get(each.name) for each in fields(record)}


def _statistics(report: dict[str, Any]) -> Statistics:
    pairs = {key: tuple(value.values()) for key, value in report.items() if isinstance(value, dict)}
    return Statistics(**_fields(Statistics, report | pairs))


def _identity(summary: str, text: str) -> Identity:
    import json

    report = json.loads(text, object_hook=_decoded)
    scene = [seen | {"bounds": Bounds(**seen["bounds"])} for seen in report["scene"]]
    report |= {
        "summary": summary,
        "objects": Counter(report.get("objects")),
        "emits": Counter(report.get("emits")),
        "statistics": _statistics(report["statistics"]) if "statistics" in report else None,
        "scene": tuple(Sighting(**_fields(Sighting, seen)) for seen in scene),
        "cut_short": tuple(report.get("cut_short", {}).items()),
        "already_settled": "already_settled" in report,
        **{key: tuple(report.get(key, ())) for key in ("other_names", "front", "rake")},
    }
    if core := report.get("core"):
        report |= {"core_population": core["population"], "core_box": tuple(core["bounding_box"].values())}
    return Identity(**_fields(Identity, report))


def identify(
    self: Pattern,
    *,
    max_generations: Count = 2**24,
    timeout: float = 20.0,
    threads: int | None = None,
    memory: int | None = None,
    names: Names | Path | None = None,
    period: int | None = None,
) -> Identity:
    """What it is, and what becomes of it. Past `max_generations` or `timeout` seconds, the kind is `unknown`.

    `names` are further names to know. `period` is one to try first, for a large gun, puffer, oscillator or spaceship.

    >>> Pattern("acorn").identify().lifespan
    5206
    """
    budget = min(_arguments.generations(max_generations), 2**64 - 1), _arguments.seconds("timeout", timeout)
    limits = _arguments.threads(threads), _arguments.memory(memory)
    hint = None if period is None else _arguments.whole("period", period, 1, 2**64 - 1)
    return _identity(*_native.identify(self._document, *budget, *limits, native_names(names), hint))
