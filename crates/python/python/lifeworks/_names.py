"""More names for patterns, from folders of pattern files."""

from __future__ import annotations

import contextlib
import os
import warnings

from . import _native
from ._arguments import Path
from ._errors import Note
from ._progress import Line


class Names:
    """The names of the patterns in some folders and zip files, for `Pattern.identify`, `census` and `edit`.

    Those also take one path in its place, and then look for changes to its files at each call. The first use of a
    folder takes a while, and makes the index that `--names` uses too.
    """

    __module__ = "lifeworks"
    __slots__ = ("_learnt", "_paths")

    def __init__(self, *paths: Path) -> None:
        self._paths = tuple(os.path.abspath(os.fsdecode(path)) for path in paths)
        with contextlib.closing(Line(None, "patterns indexed")) as line:
            self._learnt, notes = _native.Names.learn(list(self._paths), line)
        for note in notes:
            warnings.warn(note, Note, stacklevel=2)

    def __len__(self) -> int:
        return self._learnt.count()

    def __repr__(self) -> str:
        return f"<Names: {len(self):,} from {', '.join(self._paths)}>"

    def __reduce__(self) -> tuple[type[Names], tuple[str, ...]]:
        return Names, self._paths


def native_names(names: Names | Path | None) -> _native.Names | None:
    if names is None:
        return None
    return (names if isinstance(names, Names) else Names(names))._learnt
