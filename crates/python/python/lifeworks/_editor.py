"""The editor, in the browser."""

from __future__ import annotations

import contextlib
import os

from . import _arguments, _command
from ._arguments import Path
from ._pattern import Pattern


def edit(
    *patterns: Pattern | Path, port: int | None = None, open: bool = True, autosave: Path | None = None
) -> None:
    """Opens the editor, as `lifeworks edit` does, and returns after Ctrl-C or a notebook's interrupt.

    Each pattern gets a tab. A string or a path is whatever the command takes, such as a folder to browse. The editor
    works on copies: save a file there to bring the result back.

    The address is printed, and with `open` it is also given to the browser. `port` 0 is any free one, and
    `autosave` is the folder for unsaved work.
    """
    flags = _command.flags(
        port=None if port is None else _arguments.whole("port", port, 0, 65535),
        no_open=not open,
        autosave=None if autosave is None else os.fsdecode(autosave),
    )
    tabs = [
        os.fspath(pattern)
        if isinstance(pattern, str | os.PathLike)
        else _command.file_of(f"Pattern {number}", pattern)
        for number, pattern in enumerate(patterns, 1)
    ]
    with contextlib.suppress(KeyboardInterrupt):
        _command.run("edit", *flags, "--", *tabs, show=lambda line: print(line, flush=True))
