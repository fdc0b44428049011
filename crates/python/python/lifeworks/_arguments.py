"""Checking arguments before they reach Rust, whose own complaints would not name them."""

from __future__ import annotations

import numbers
import operator
import os
import re
from collections.abc import Sized
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

from . import _native
from ._errors import InputError

if TYPE_CHECKING:
    from ._pattern import Pattern

Path = str | os.PathLike[str]
Count = SupportsIndex | str

MOST_SOUPS = 10**15
_MOST_GENERATIONS = 1 << 100_000
_MOST_THREADS = 1024
# Three years, which is as good as for ever.
_MOST_SECONDS = 10**8


class Bounds(NamedTuple):
    """A rectangle of cells. x grows to the right and y downward."""

    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The x just past the last column."""
        return self.left + self.width

    @property
    def bottom(self) -> int:
        """The y just past the last row."""
        return self.top + self.height


Bounds.__module__ = "lifeworks"


def integer(name: str, value: SupportsIndex) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None


def region(rectangle: tuple[int, int, int, int]) -> Bounds:
    if not isinstance(rectangle, Sized) or len(rectangle) != 4:
        raise InputError("a region is (left, top, width, height)")
    bounds = Bounds(*map(integer, Bounds._fields, rectangle))
    if bounds.width < 0 or bounds.height < 0:
        raise InputError("a region's width and height cannot be negative")
    return bounds


def generations(count: Count) -> int:
    if isinstance(count, str):
        return _native.generations(count)
    if isinstance(count, float):
        raise TypeError('a float does not hold every whole number; write 10**30 or "1e30" for generations')
    number = integer("generations", count)
    if number < 0:
        raise InputError("a pattern cannot be run backwards")
    if number > _MOST_GENERATIONS:
        raise InputError("the limit is 2^100000 generations")
    return number


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    number = integer(name, value)
    if not least <= number <= most:
        raise InputError(f"{name} must be from {least:,} to {most:,}")
    return number


def positive(name: str, value: SupportsIndex | None) -> int | None:
    return None if value is None else whole(name, value, 1, 2**32 - 1)


def soups(name: str, count: Count | float, least: int = 0) -> int:
    # Every number of soups fits a float, so 1e6 is exact.
    if isinstance(count, float) and count.is_integer():
        count = int(count)
    number = _native.generations(count) if isinstance(count, str) else count
    return whole(name, number, least, MOST_SOUPS)  # type: ignore[arg-type]


def threads(count: int | None) -> int | None:
    return None if count is None else whole("threads", count, 1, _MOST_THREADS)


def memory(size: int | None) -> int | None:
    # A small number is surely meant in some larger unit.
    return None if size is None else whole("memory, in bytes,", size, 10**6, 2**64 - 1)


def seconds(name: str, time: float) -> float:
    if not isinstance(time, numbers.Real):
        raise TypeError(f"{name} must be a number of seconds, not {type(time).__name__}")
    if not time > 0:
        raise InputError(f"{name} must be more than 0 seconds")
    return float(min(time, _MOST_SECONDS))


def cells_of(pattern: Pattern) -> _native.Document:
    document = getattr(pattern, "_document", None)
    if not isinstance(document, _native.Document):
        raise TypeError(f"expected a Pattern, not {type(pattern).__name__}")
    return document


def extension(path: Path) -> str:
    """What names a file's format: `rle` for both `a.rle` and `a.RLE.gz`."""
    name = os.fsdecode(path)
    found = re.search(r"\.([^.]+)$", os.path.basename(name).lower().removesuffix(".gz"))
    if not found:
        raise InputError(f"the name {name} does not tell the format; give it an extension, or format=")
    return found[1]
