"""Many small boards at once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, overload

from . import _arguments, _native
from ._arguments import Count, Path
from ._errors import InputError, LimitError
from ._rule import Rule

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_MOST_GENERATIONS = 2**63 - 1
_LIFE = "B3/S23"


@overload
def step(
    array: ArrayLike,
    rule: Rule | Path | None = None,
    generations: Count = 1,
    *,
    wrap: bool = False,
    populations: Literal[False] = False,
    threads: int | None = None,
) -> NDArray[Any]: ...


@overload
def step(
    array: ArrayLike,
    rule: Rule | Path | None = None,
    generations: Count = 1,
    *,
    wrap: bool = False,
    populations: Literal[True],
    threads: int | None = None,
) -> tuple[NDArray[Any], NDArray[Any]]: ...


def step(
    array: ArrayLike,
    rule: Rule | Path | None = None,
    generations: Count = 1,
    *,
    wrap: bool = False,
    populations: bool = False,
    threads: int | None = None,
) -> NDArray[Any] | tuple[NDArray[Any], NDArray[Any]]:
    """Boards of states, `generations` later under `rule`, which is Life by default.

    `array` has the shape `[N, H, W]`, or any other that ends in `[H, W]`. The result is a new array of the same shape
    and type; if that type cannot hold the rule's states, it is `uint8`. Cells off a board are dead, unless `wrap` joins
    its opposite edges.

    With `populations`, it returns the boards and an `int64` array of the shape `[N, generations + 1]`: how many of each
    board's cells are not in state 0, from the start on.

    >>> step([[0, 0, 0], [1, 1, 1], [0, 0, 0]]).tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """
    import numpy as np

    from . import _arrays

    rule = rule if isinstance(rule, Rule) else Rule(_LIFE if rule is None else rule)
    count = _arguments.whole("generations", _arguments.generations(generations), 0, _MOST_GENERATIONS)
    given = _arrays.as_array(array)
    if given.ndim < 2 or 0 in given.shape[-2:]:
        raise InputError(f"boards have the shape [N, H, W] or [H, W], with H and W over 0, not {given.shape}")
    *boards, height, width = given.shape
    if populations and max(given.size // (height * width), 1) * (count + 1) > _arrays.MOST_ELEMENTS:
        raise LimitError(f"the populations would be more than the limit of {_arrays.MOST_ELEMENTS:,} numbers")

    states, later = _arrays.as_states(given), np.empty(given.shape, np.uint8)
    series = np.empty((*boards, count + 1), np.int64) if populations else None
    settings = width, height, bool(wrap), _arguments.threads(threads)
    counts = None if series is None else series.reshape(-1).view(np.uint64)
    _native.step(rule._parsed, settings, states.reshape(-1), count, later.reshape(-1), counts)
    result = _arrays.as_type(later, given.dtype, rule.states)
    return result if series is None else (result, series)
