"""Checking arguments before they reach Rust, whose own complaints would not name them."""

from __future__ import annotations

import operator
import os
import re
from typing import NamedTuple, SupportsIndex

from . import _native
from ._errors import InputError

Path = str | os.PathLike[str]
Count = SupportsIndex | str

_MOST_GENERATIONS = 1 << 100_000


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


def area(rectangle: tuple[int, int, int, int]) -> Bounds:
    if len(rectangle) != 4:
        raise InputError("a rectangle is (left, top, width, height)")
    bounds = Bounds(*map(operator.index, rectangle))
    if bounds.width < 0 or bounds.height < 0:
        raise InputError("a rectangle's width and height cannot be negative")
    return bounds


def generations(count: Count) -> int:
    if isinstance(count, str):
        return _native.generations(count)
    if isinstance(count, float):
        raise TypeError('a float does not hold every whole number; write 10**30 or "1e30" for generations')
    number = operator.index(count)
    if number < 0:
        raise InputError("a pattern cannot be run backwards")
    if number > _MOST_GENERATIONS:
        raise InputError("the limit is 2^100000 generations")
    return number


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    number = operator.index(value)
    if not least <= number <= most:
        raise InputError(f"{name} must be from {least:,} to {most:,}")
    return number


def positive(name: str, value: SupportsIndex | None) -> int | None:
    return None if value is None else whole(name, value, 1, 2**32 - 1)


def memory(size: int | None) -> int | None:
    # A small number is surely meant in some larger unit.
    return None if size is None else whole("memory, in bytes,", size, 10**6, 2**64 - 1)


def extension(path: Path) -> str:
    """What names a file's format: `rle` for both `a.rle` and `a.RLE.gz`."""
    found = re.search(r"\.([^.]+)$", os.path.basename(path).lower().removesuffix(".gz"))
    if not found:
        raise InputError(
            f"the name {os.fspath(path)} does not tell the format; give it an extension, or format="
        )
    return found[1]


def check_pickle(version: int, newest: int) -> None:
    if version > newest:
        raise InputError("this pickle was made by a later version of Lifeworks; upgrade to read it")
