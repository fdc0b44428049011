"""The editor, in the browser."""

from __future__ import annotations

import contextlib
import os

from . import _arguments, _native
from ._arguments import Path
from ._names import Names, native_names
from ._pattern import Pattern


def edit(
    *patterns: Pattern | Path,
    port: int | None = None,
    open: bool = True,
    autosave: Path | None = None,
    names: Names | Path | None = None,
) -> None:
    """Opens the editor, as `lifeworks edit` does, and returns after Ctrl-C or a notebook's interrupt.

    Each pattern gets a tab. A string or a path is whatever the command takes, such as a folder to browse. The editor
    works on copies: save a file there to bring the result back.

    The address is printed, and with `open` it is also given to the browser. `port` 0 is any free one, and
    `autosave` is the folder for unsaved work. `names` are further names for the patterns that it identifies.
    """
    port = None if port is None else _arguments.whole("port", port, 0, 65535)
    autosave = None if autosave is None else os.fsdecode(autosave)
    sources = [_source(pattern, f"Pattern {number}") for number, pattern in enumerate(patterns, 1)]
    with contextlib.suppress(KeyboardInterrupt):
        _native.edit(
            sources, port, bool(open), autosave, native_names(names), lambda line: print(line, flush=True)
        )


def _source(pattern: Pattern | Path, title: str) -> str | tuple[str, bytes]:
    if isinstance(pattern, str | os.PathLike):
        return os.fsdecode(pattern)
    document = _arguments.cells_of(pattern)
    document.check(grid_too=True)
    # As a file that holds its rule, which the editor then needs no folder for.
    return title, pattern.rule._embedded_in(_native.write(document, "mc"))
