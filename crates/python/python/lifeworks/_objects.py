"""The methods of `Pattern` that look for things in it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _arguments

if TYPE_CHECKING:
    from ._pattern import Pattern


def find(self: Pattern, target: Pattern, *, margin: int = 1, any_orientation: bool = True) -> list[Pattern]:
    """Each copy of `target`, where it lies, in reading order.

    A copy has no other cell within `margin` rows and columns of its own. It is in the target's phase, turned
    or mirrored in any way unless `any_orientation` is false.

    >>> [block.bounds[:2] for block in Pattern("gosper-gun").find(Pattern("block"))]
    [(34, 2), (0, 4)]
    """
    copies = self._document.find(
        _arguments.cells_of(target), _arguments.whole("margin", margin, 0, 255), any_orientation
    )
    return [self._with_part(copy) for copy in copies]


def replace(
    self: Pattern, target: Pattern, replacement: Pattern, *, margin: int = 1, any_orientation: bool = True
) -> Pattern:
    """The pattern with what `find` finds replaced. Of copies that share a cell, the first is.

    The replacement is turned and moved just as the target was, so place it relative to the target.
    """
    old, new, margin = (
        _arguments.cells_of(target),
        _arguments.cells_of(replacement),
        _arguments.whole("margin", margin, 0, 255),
    )
    replaced = self._document.replace(old, new, margin, any_orientation)
    replaced.check(grid_too=False)
    return self._with_part(replaced)


def objects(self: Pattern) -> list[Pattern]:
    """Its separate objects, each where it lies, in reading order. Every cell is in exactly one.

    What is periodic is split as far as each part works alone. A small ship is an object until it has been
    disturbed, however near a collision is. Other cells are grouped with those near them.

    >>> len(Pattern("r-pentomino")[1103].objects())
    25
    """
    return [self._with_part(part) for part in self._document.split()]
