"""Runs that can be resumed."""

from __future__ import annotations

import os
import warnings
from typing import TYPE_CHECKING

from . import _arguments, _native
from ._arguments import Count, Path
from ._errors import Note
from ._universe import Settings

if TYPE_CHECKING:
    from ._pattern import Pattern


def advance(start: Pattern, generations: Count, path: Path, every: float, settings: Settings) -> Pattern:
    count, every = _arguments.generations(generations), _arguments.seconds("checkpoint_every", every)
    path = os.path.abspath(os.fsdecode(path))
    # For an OSError of the right kind. An empty file is a run that has not begun.
    open(path, "ab").close()
    end = _native.advance_with_checkpoint(
        start._document, count, path, every, settings, lambda note: warnings.warn(note, Note, stacklevel=4)
    )
    return start._with(end)
