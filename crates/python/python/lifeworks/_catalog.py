"""The built-in patterns."""

from __future__ import annotations

from dataclasses import dataclass

from . import _native
from ._pattern import Pattern
from ._pickling import Record


@dataclass(frozen=True, kw_only=True, repr=False)
class Entry(Record):
    """A pattern in the catalogue. What does not apply, or is not known, is `None`."""

    __module__ = "lifeworks"

    name: str
    other_names: tuple[str, ...]
    rule: str
    kind: str
    """As in `Identity.kind`."""
    period: int | None
    speed: str | None
    lifespan: int | None
    growth: str | None
    finder: str | None
    year: int | None
    description: str
    rle: str
    """The entry as an RLE file."""

    @property
    def pattern(self) -> Pattern:
        """The pattern itself."""
        return Pattern(self.rle.encode())

    def __repr__(self) -> str:
        return f"<Entry {self.name!r}: {self.kind}>"


def catalog(words: str = "") -> list[Entry]:
    """The built-in patterns that mention every word, in their names, kind, speed, rule, finder or description.

    A pattern of just that name comes first. That one may be any that is known from the Life Lexicon.

    >>> catalog("weekender")[0].speed
    '2c/7 orthogonal'
    """
    return [
        Entry(**fields | {"other_names": tuple(fields["other_names"])}) for fields in _native.catalog(words)
    ]
