"""NumPy arrays to and from documents. Imported on first use, so that the command starts without NumPy."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Bounds
from ._errors import InputError, LimitError

MOST_ELEMENTS = 2**32
MOST_COORDINATES = 2**28


def _whole(values: NDArray[Any], dtype: type[np.integer[Any]], what: str) -> NDArray[Any]:
    """The same numbers in another type. NumPy alone would round them, or wrap them round."""
    limits = np.iinfo(dtype)
    if values.dtype == dtype or values.dtype == np.bool_ or values.size == 0:
        return np.ascontiguousarray(values, dtype)
    if values.dtype.kind in "iuf":
        is_whole = values.dtype.kind != "f" or bool((values == np.floor(values)).all())
        if is_whole and limits.min <= values.min().item() and values.max().item() <= limits.max:
            return np.ascontiguousarray(values, dtype)
    raise InputError(f"{what} must be whole numbers from {limits.min:,} to {limits.max:,}")


def as_array(values: Any) -> NDArray[Any]:
    if np.ma.is_masked(values):
        raise InputError("some elements are masked; say what they are with .filled()")
    return np.asarray(values)


def as_states(values: NDArray[Any]) -> NDArray[np.uint8]:
    """The same numbers as bytes, row by row. They are copied only if need be."""
    if values.dtype in (np.uint8, np.bool_):
        return np.ascontiguousarray(values).view(np.uint8)
    if values.dtype.kind in "iuf" or values.size == 0:
        with np.errstate(invalid="ignore"):
            states = values.astype(np.uint8, order="C")
        if (states == values).all():
            return states
    raise InputError("states must be whole numbers from 0 to 255")


def as_type(states: NDArray[np.uint8], dtype: np.dtype[Any], count: int) -> NDArray[Any]:
    """States in another type, if that can hold `count` different ones."""
    if dtype == np.bool_ or dtype == np.int8:
        return states.view(dtype) if count <= (2 if dtype == np.bool_ else 128) else states
    return states.astype(dtype, copy=False)


def with_array(blank: _native.Document, array: ArrayLike) -> tuple[_native.Document, int, int]:
    """The cells from (0, 0) on, and the array's width and height."""
    states = as_array(array)
    if states.ndim != 2:
        raise InputError(f"an array of cells has rows and columns, but this one has the shape {states.shape}")
    height, width = states.shape
    return blank.with_array(_whole(states, np.uint8, "states").reshape(-1), width), width, height


def to_array(document: _native.Document, region: Bounds) -> NDArray[np.uint8]:
    if max(region.width, 1) * max(region.height, 1) > MOST_ELEMENTS:
        raise LimitError(
            f"the array would have more than the limit of {MOST_ELEMENTS:,} elements; give a region"
        )
    states = np.zeros((region.height, region.width), np.uint8)
    document.translated(-region.left, -region.top).copy_to_array(states.reshape(-1), region.width)
    return states


def with_coordinates(blank: _native.Document, cells: ArrayLike | Iterable[Iterable[int]]) -> _native.Document:
    is_lazy = isinstance(cells, Iterable) and not hasattr(cells, "__array__")
    try:
        numbers = as_array(list(cells) if is_lazy else cells)  # type: ignore[arg-type]
    except ValueError as error:
        raise InputError(f"cells are all (x, y), or all (x, y, state): {error}") from None
    if numbers.shape == (0,):
        return blank
    if numbers.ndim != 2 or numbers.shape[1] not in (2, 3):
        raise InputError(
            f"cells are all (x, y), or all (x, y, state), but these have the shape {numbers.shape}"
        )
    has_states = numbers.shape[1] == 3
    if has_states:
        _whole(numbers[:, 2], np.uint8, "states")
    # A list that mixes types or sizes of number becomes floats, whose last digits are lost past this.
    if numbers.dtype.kind == "f" and numbers.size and np.abs(numbers).max().item() >= 2**53:
        raise InputError(
            "coordinates this large must be 64-bit integers; build the pattern near (0, 0) and move it"
        )
    return blank.with_coordinates(_whole(numbers, np.int64, "coordinates").reshape(-1), has_states)


def coordinates(document: _native.Document, states: bool) -> NDArray[np.int64]:
    return document.coordinates(states, MOST_COORDINATES).reshape(-1, 3 if states else 2)
