"""The answer to "is this rule a game of life?"."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _arguments, _native
from ._arguments import Count
from ._pickling import Record

if TYPE_CHECKING:
    from ._pattern import Pattern
    from ._rule import Rule


@dataclass(frozen=True, kw_only=True)
class Criterion(Record):
    """How a rule fares on one of Bays' criteria."""

    __module__ = "lifeworks"

    verdict: str
    """`proved`, `likely`, `unknown`, `unlikely` or `disproved`."""
    reason: str
    """A paragraph."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Exploration(Record):
    """Whether a rule is a game of life by Carter Bays' criteria, from `Rule.explore`."""

    __module__ = "lifeworks"

    summary: str
    """The verdict and its reason, which `str` gives too."""
    verdict: str
    """As in `Criterion`, for the three together."""
    criteria: dict[str, Criterion] = field(hash=False)
    """`neighbors` (all count alike), `glider` (there is one) and `bounded_growth` (random fills settle)."""
    gliders: Counter[Pattern] = field(hash=False)
    """How often each spaceship was found. That is 0 for one that only the catalogue had."""
    objects: Counter[Pattern] = field(hash=False)
    """How often soups left each of the commonest objects."""

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Exploration: {self.summary}>"


def explore(
    self: Rule, *, timeout: float = 10.0, soups: Count = 10**6, threads: int | None = None
) -> Exploration:
    """Tests the rule, without its grid, on random patterns: for about `timeout` seconds, or `soups` soups at most.

    If the soups end first, the answer is the same on any machine.
    """
    from ._pattern import Pattern

    budget = _arguments.seconds("timeout", timeout), _arguments.soups("soups", soups, least=1)
    fields = _native.explore(self._parsed, *budget, _arguments.threads(threads))
    blank = Pattern(rule=fields.pop("rule"))
    for found in "gliders", "objects":
        fields[found] = Counter({blank._with(document): count for document, count in fields[found]})
    fields["criteria"] = {name: Criterion(**judged) for name, judged in fields["criteria"]}
    return Exploration(**fields)
