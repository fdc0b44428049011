"""Rules, which carry the text of their rule file so that they work wherever they are unpickled."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable, Iterator

from . import _arguments, _native
from ._arguments import Bounds, Path

_PICKLE_VERSION = 1
# How a saved pattern holds a rule file among its comments.
_RULE_LINE = b"#C @|"


def folders_of(rules: Path | Iterable[Path]) -> list[str]:
    return [os.fspath(folder) for folder in ([rules] if isinstance(rules, str | os.PathLike) else rules)]


def folder_in(rule: str | None) -> list[str]:
    """The folder of a rule that is given as the path of its file, perhaps with a grid after it."""
    stem, found, grid = (rule or "").rpartition(".rule")
    return [os.path.dirname(stem)] if found and grid[:1] in ("", ":") else []


def _embedded_file(document: _native.Document) -> bytes:
    blank = document.with_cells_of(_native.Document(document.rule()))
    lines = [line for line in _native.write(blank, "mc").splitlines(True) if line.startswith(_RULE_LINE)]
    text = b"".join(line.removeprefix(_RULE_LINE) for line in lines)
    return text[text.index(b"@RULE") :] if b"@RULE" in text else b""


class Rule:
    """A cellular automaton's rule, with the grid that it runs on.

    `rule` is in any usual spelling (`"B36/S23"`, `"HighLife"`, `"B3/S23:T64,64"`), or is the name or the path
    of a `.rule` file. `rules` names folders of such files. `str` gives Golly's canonical spelling, and rules are
    equal when those are.

    >>> Rule("highlife")
    Rule('B36/S23')
    """

    __module__ = "lifeworks"
    __slots__ = ("_file", "_parsed", "_spelling")

    _parsed: _native.Rule
    _spelling: str
    _file: bytes

    def __init__(self, rule: Path = "B3/S23", *, rules: Path | Iterable[Path] = ()) -> None:
        text, folders = os.fspath(rule), folders_of(rules)
        self._adopt(_native.Rule(text, folders), folder_in(text) + folders)

    def _adopt(
        self, rule: _native.Rule, folders: list[str], document: _native.Document | None = None
    ) -> None:
        """Takes a parsed rule, and the file that it came from: the document's own, or the first in `folders`."""
        self._parsed, self._spelling, self._file = rule, rule.spelling(), b""
        if rule.name() != self._spelling.partition(":")[0]:
            return
        self._file = _embedded_file(document) if document else b""
        for path in (os.path.join(folder, f"{rule.name()}.rule") for folder in folders):
            if not self._file and os.path.isfile(path):
                with open(path, "rb") as file:
                    self._file = file.read()

    @contextlib.contextmanager
    def _folders(self) -> Iterator[list[str]]:
        """Folders in which the reader will find this very rule."""
        if not self._file:
            yield []
            return
        import tempfile

        with tempfile.TemporaryDirectory() as folder:
            name = os.path.basename(self._spelling.partition(":")[0])
            with open(os.path.join(folder, f"{name}.rule"), "wb") as file:
                file.write(self._file)
            yield [folder]

    @property
    def name(self) -> str | None:
        """Its well-known name, such as `HighLife`, if it has one."""
        return self._parsed.name()

    @property
    def family(self) -> str:
        """The kind of rule, in a few words."""
        return self._parsed.family()

    @property
    def description(self) -> str:
        """What it does and what its grid is, in plain sentences."""
        return self._parsed.description()

    @property
    def states(self) -> int:
        """How many states a cell can be in, counting 0."""
        return self._parsed.states()

    @property
    def grid(self) -> Bounds | None:
        """The cells of its grid, if that is finite."""
        left, top, width, height = self._parsed.grid()
        return Bounds(left, top, width, height) if width and height else None

    def __str__(self) -> str:
        return self._spelling

    def __repr__(self) -> str:
        return f"Rule({self._spelling!r})"

    def __eq__(self, other: object) -> bool:
        return self._spelling == other._spelling if isinstance(other, Rule) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._spelling)

    def __getstate__(self) -> tuple[int, str, bytes]:
        return _PICKLE_VERSION, self._spelling, self._file

    def __setstate__(self, state: tuple[int, str, bytes]) -> None:
        _arguments.check_pickle(state[0], _PICKLE_VERSION)
        _, self._spelling, self._file = state
        with self._folders() as folders:
            self._parsed = _native.Rule(self._spelling, folders)


def rule_of(rule: Rule | Path) -> Rule:
    return rule if isinstance(rule, Rule) else Rule(rule)
