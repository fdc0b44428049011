"""Running Golly's scripts. The interface itself is in Rust, and the module `golly` presents it."""

from __future__ import annotations

import contextlib
import dataclasses
import os
import sys
import types
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from . import _arguments, _native
from ._arguments import Path
from ._errors import InputError, Note
from ._pattern import Pattern
from ._pickling import Record
from ._rule import Rule, folders_of
from ._script_faults import described

# What makes a name in a folder a module, or a package.
_ENDINGS = (".py", os.sep + "__init__.py")


class Exit(SystemExit):
    """What `golly.exit` raises."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ScriptResult(Record):
    """What a script has left."""

    __module__ = "lifeworks"

    pattern: Pattern
    """The layer that was current at the end."""
    messages: tuple[str, ...]
    """What it showed in the status line or in a note; of more than 10,000, the last."""
    clipboard: str | None
    """The last text that it gave to `setclipstr`."""


def run_script(
    script: Path,
    pattern: Pattern | Path | None = None,
    *,
    select: str | tuple[int, int, int, int] | None = None,
    answers: Iterable[object] = (),
    events: Iterable[str] = (),
    clipboard: str = "",
    libraries: Path | Iterable[Path] = (),
) -> ScriptResult:
    """Runs one of Golly's scripts, in Lua or Python, as `lifeworks script` does.

    `select` is `"all"` or `(left, top, width, height)`. Prompts take the `answers` in turn, and then ask through
    `input`. `events` are keys and clicks, and `libraries` are folders of modules. An error in the script is an
    `InputError` that names its line. While it runs, the process's current folder is the script's.

    A script is a program, and can do all that you can. Run only those that you trust.
    """
    start = pattern if isinstance(pattern, Pattern) else Pattern(pattern)
    if isinstance(select, str) and select != "all":
        raise InputError('select is "all" or (left, top, width, height)')
    area = start.bounds if isinstance(select, str) else select and _arguments.region(select)
    given = _texts(answers), _texts(events), clipboard
    with start.rule._folders() as own:
        document, folders, messages, copied = _native.run_script(
            os.fsdecode(script), start._document, area or None, given, folders_of(libraries), own
        )
        return ScriptResult(pattern=pattern_of(document, folders), messages=tuple(messages), clipboard=copied)


def _texts(values: Iterable[object]) -> list[str]:
    return [values] if isinstance(values, str) else [str(value) for value in values]


def pattern_of(document: _native.Document, rule_folders: Iterable[Path]) -> Pattern:
    rule = Rule.__new__(Rule)
    rule._adopt(document.rule(), folders_of(rule_folders), document)
    return Pattern._of(document, rule)


@contextlib.contextmanager
def _as_main(script: str, folders: list[str]) -> Iterator[types.ModuleType]:
    """Makes a script `__main__`. The modules that it imports from its folders last only as long as it does."""
    path, argv, modules, has_bytecode = sys.path[:], sys.argv, dict(sys.modules), sys.dont_write_bytecode
    sys.modules["__main__"] = main = types.ModuleType("__main__")
    sys.path[:0], sys.argv, sys.dont_write_bytecode = folders, [script], True
    try:
        yield main
    finally:
        sys.path[:], sys.argv, sys.dont_write_bytecode = path, argv, has_bytecode
        sys.modules["__main__"] = modules["__main__"]
        for name in set(sys.modules) - set(modules):
            package = name.partition(".")[0]
            if any(
                os.path.exists(os.path.join(folder, package + end)) for folder in folders for end in _ENDINGS
            ):
                del sys.modules[name]
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(OSError, ValueError, AttributeError):
                stream.flush()


def _open(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
    """Python 3.11 dropped the mode U, which had long done nothing. Golly's own scripts still give it."""
    return open(file, mode.replace("U", "") or "r", *arguments, **options)


def execute(path: Path) -> str | None:
    """Runs a file in the session that Rust has made current. Gives the message of any error that ends it."""
    import golly

    script = os.fsdecode(path)
    # What the script prints must keep its place among its messages.
    if sys.stdout is sys.__stdout__ and hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(line_buffering=True)
    with _as_main(script, folders_of(_native.script_modules())) as main:
        vars(main).update(__file__=script, golly=golly, open=_open)
        try:
            with open(script, "rb") as file:
                code = compile(file.read(), script, "exec", dont_inherit=True)
            exec(code, vars(main))
        except Exit:
            raise
        except SystemExit as ending:
            return described(ending, script) if ending.code else None
        except Exception as error:
            return described(error, script)
    return None


def show(message: str) -> None:
    print(message)


def note(text: str) -> None:
    warnings.warn(text, Note, stacklevel=2)


def read_line(question: str) -> str | None:
    try:
        return input(question)
    except (EOFError, OSError, NotImplementedError):
        return None
