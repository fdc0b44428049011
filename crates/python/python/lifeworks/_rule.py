"""Rules, which carry the text of their rule file so that they work wherever they are unpickled."""

from __future__ import annotations

import contextlib
import os
import warnings
from collections.abc import Iterable, Iterator

from . import _exploration, _native, _pickling
from ._arguments import Bounds, Path
from ._errors import Note

# How a saved pattern holds a rule file among its comments.
_RULE_LINE = b"#C @|"


def folders_of(rules: Path | Iterable[Path]) -> list[str]:
    return [
        os.fsdecode(folder) for folder in ([rules] if isinstance(rules, str | bytes | os.PathLike) else rules)
    ]


def text_of(rule: Rule | Path) -> str:
    if not isinstance(rule, Rule | str | os.PathLike):
        raise TypeError(f"a rule is a Rule, a string or a path, not {type(rule).__name__}")
    return str(rule) if isinstance(rule, Rule) else os.fsdecode(rule)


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

    def __init__(self, rule: Rule | Path = "B3/S23", *, rules: Path | Iterable[Path] = ()) -> None:
        if isinstance(rule, Rule):
            self._parsed, self._spelling, self._file = rule._parsed, rule._spelling, rule._file
            return
        text, folders = text_of(rule), folders_of(rules)
        self._adopt(_native.Rule(text, folders), folder_in(text) + folders)
        if note := self._parsed.spelling_note(text):
            warnings.warn(note, Note, stacklevel=2)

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

    def _embedded_in(self, macrocell: bytes) -> bytes:
        """A pattern's file, with this rule's file among its comments."""
        if b"@RULE" not in self._file or _RULE_LINE in macrocell:
            return macrocell
        lines = self._file[self._file.index(b"@RULE") :].splitlines()
        return macrocell.replace(b"\n", b"\n" + b"".join(_RULE_LINE + line + b"\n" for line in lines), 1)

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

    explore = _exploration.explore

    def __str__(self) -> str:
        return self._spelling

    def __repr__(self) -> str:
        return f"Rule({self._spelling!r})"

    def __eq__(self, other: object) -> bool:
        return self._spelling == other._spelling if isinstance(other, Rule) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._spelling)

    def __getstate__(self) -> tuple[int, str, bytes]:
        return _pickling.VERSION, self._spelling, self._file

    def __setstate__(self, state: tuple[int, str, bytes]) -> None:
        _pickling.check(state[0])
        _, self._spelling, self._file = state
        with self._folders() as folders:
            self._parsed = _native.Rule(self._spelling, folders)
