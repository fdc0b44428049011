"""What comes of a search."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ._pattern import Pattern
from ._pickling import Record


@dataclass(frozen=True, kw_only=True)
class Find(Record):
    """An answer, which has been run on the ordinary engine and does what was asked."""

    __module__ = "lifeworks"

    pattern: Pattern
    """A parent, a completion or a catalyst lies where the given cells do."""
    description: str
    name: str | None
    apgcode: str | None
    leaves: Counter[str] | None
    """For a collision or a catalyst, how many objects of each apgcode are left."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Findings(Record):
    """What came of `Finder.find`. It can be looped over and indexed as its `finds` can."""

    __module__ = "lifeworks"

    summary: str
    """A few sentences, which `str` gives too."""
    result: str
    """`found`; `none`, which is a proof; or `unknown`."""
    finds: tuple[Find, ...]
    ruled_out: str | None
    """After a complete search, exactly what does not exist."""
    stopped_by: str | None
    """`time` or `memory`, if it was cut short. The finds are then right, but perhaps not all or not the best."""
    partial: Pattern | None
    """With `unknown`, the attempt that got furthest. It is no answer."""
    method: str
    """The method that did the work. Its names may change."""

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Findings: {self.summary}>"

    def __iter__(self) -> Iterator[Find]:
        return iter(self.finds)

    def __len__(self) -> int:
        return len(self.finds)

    def __getitem__(self, index: int) -> Find:
        return self.finds[index]


def _find(report: dict[str, Any]) -> Find:
    leaves = report["leaves"]
    return Find(
        pattern=Pattern(report["rle"].encode()),
        description=report["description"],
        name=report["name"],
        apgcode=report["apgcode"],
        leaves=None if leaves is None else Counter({each["apgcode"]: each["count"] for each in leaves}),
    )


def findings_of(summary: str, text: str) -> Findings:
    report = json.loads(text)
    return Findings(
        summary=summary,
        finds=tuple(map(_find, report["patterns"])),
        partial=report["partial"] and Pattern(report["partial"].encode()),
        **{key: report[key] for key in ("result", "ruled_out", "stopped_by", "method")},
    )
