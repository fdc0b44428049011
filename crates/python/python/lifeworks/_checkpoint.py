"""Runs that can be resumed. The command does them, so that there is only one kind of checkpoint."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from . import _arguments, _command, _native
from ._arguments import Count, Path
from ._universe import Settings

if TYPE_CHECKING:
    from ._pattern import Pattern


def advance(start: Pattern, generations: Count, path: Path, every: float, settings: Settings) -> Pattern:
    from decimal import Decimal

    path, (engine, threads, memory) = os.path.abspath(os.fsdecode(path)), settings
    flags = _command.flags(
        # Python refuses to print an integer of thousands of digits.
        generations=Decimal(_arguments.generations(generations)),
        checkpoint=path,
        checkpoint_every=f"{max(_arguments.seconds('checkpoint_every', every), 0.001):f}",
        engine=engine,
        threads=threads,
        memory=memory,
    )
    # For an OSError of the right kind. An empty file is a run that has not begun.
    open(path, "ab").close()
    _command.run("run", _command.file_of("the pattern", start), *flags)
    with start.rule._folders() as folders:
        end, _ = _native.read(path, str(start.rule), folders, None, None)
    return start._with(start._document.with_cells_of(end).with_generation(end.generation()))
