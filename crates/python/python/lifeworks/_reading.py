"""Opening whatever the command line opens, and bytes and open files too."""

from __future__ import annotations

import contextlib
import os
import warnings
from collections.abc import Iterable
from typing import IO

from . import _arguments, _native
from ._arguments import Path
from ._errors import Note
from ._rule import Rule, folder_in, folders_of, text_of

Source = Path | bytes | IO[bytes] | IO[str]


def argument_or_content(source: Source) -> str | bytes:
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not hasattr(source, "read"):
        raise TypeError(
            f"expected a string, a path, bytes or a file, not {type(source).__name__}; "
            "for numbers, see Pattern.from_array and Pattern.from_coordinates"
        )
    content = source.read()
    return content.encode() if isinstance(content, str) else bytes(content)


def read(
    source: Source, rule: Rule | Path | None, rules: Path | Iterable[Path], pick: int | None, live: str | None
) -> tuple[_native.Document, Rule]:
    what, folders = argument_or_content(source), folders_of(rules)
    text = None if rule is None else text_of(rule)
    with contextlib.ExitStack() as stack:
        own = stack.enter_context(rule._folders()) if isinstance(rule, Rule) else []
        document, notes = _native.read(what, text, own + folders, _arguments.positive("pick", pick), live)
    for note in notes:
        warnings.warn(note, Note, stacklevel=3)
    if isinstance(rule, Rule):
        return document.with_rule(rule._parsed), rule
    found = Rule.__new__(Rule)
    beside = [os.path.dirname(what)] if isinstance(what, str) and os.path.exists(what) else []
    found._adopt(document.rule(), folder_in(text) + folders + beside, document)
    return document, found
