"""Has the `lifeworks` command do a job, in a process of its own, since it takes over the signals.

That process waits for its standard input to close, and then presses Ctrl-C. So however this one ends, it saves its
work and ends too.
"""

from __future__ import annotations

import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

from . import _arguments, _native
from ._errors import Error, InputError, LimitError, Note

if TYPE_CHECKING:
    from ._pattern import Pattern

# The working folder must not be searched for modules: it may hold a student's own `random.py`.
_PROGRAM = """import sys
sys.path = [*filter(None, sys.path), sys.argv.pop(1)]
from lifeworks._command import serve
serve(sys.argv.pop(1))"""

# A name and a content. It stands for the path of such a file.
File = tuple[str, bytes]


def file_of(name: str, pattern: Pattern) -> File:
    document = _arguments.cells_of(pattern)
    document.check(grid_too=True)
    return name, pattern.rule._embedded_in(_native.write(document, "mc"))


def flags(**values: object) -> list[str]:
    """`--a-b=1 --c` for `a_b=1, c=True, d=False, e=None`."""
    return [
        f"--{name.replace('_', '-')}{'' if value is True else f'={value}'}"
        for name, value in values.items()
        if value is not None and value is not False
    ]


def run(*arguments: str | File, show: Callable[[str], object] | None = None) -> str:
    """What the command prints. Its notes become warnings, unless `show` takes all lines as they come."""
    import subprocess
    import tempfile

    with tempfile.TemporaryDirectory(prefix="lifeworks-", ignore_cleanup_errors=True) as folder:
        line = [sys.executable, "-c", _PROGRAM, os.path.dirname(os.path.dirname(__file__)), folder]
        line += [each if isinstance(each, str) else _written(folder, *each) for each in arguments]
        printed, error = "", ""
        with subprocess.Popen(
            line,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"NO_COLOR": "1"},
            start_new_session=True,
        ) as process:
            assert process.stdin and process.stdout  # noqa: PT018
            try:
                for said in (said.replace(folder + os.sep, "") for said in process.stdout):
                    if error or said.startswith("error: "):
                        error += said
                    elif show:
                        show(said.rstrip())
                    elif said.startswith("note: "):
                        warnings.warn(said.removeprefix("note: ").rstrip(), Note, stacklevel=4)
                    else:
                        printed += said
                # Its output closes a moment before it has a status, which a Ctrl-C now would change.
                process.wait()
            finally:
                process.communicate()
    if process.returncode not in (0, 1):
        kind = {2: InputError, 3: LimitError}.get(process.returncode, Error)
        cause = (
            error.removeprefix("error: ") or printed or f"the command ended with status {process.returncode}"
        )
        raise kind(cause.rstrip())
    return printed


def _written(folder: str, name: str, content: bytes) -> str:
    path = os.path.join(folder, name)
    with open(path, "wb") as file:
        file.write(content)
    return path


def at_end_of_input(then: Callable[[], object]) -> None:
    def wait() -> None:
        # Not through sys.stdin, whose lock the interpreter needs when it ends.
        while os.read(0, 1):
            pass
        then()

    threading.Thread(target=wait, daemon=True).start()


def serve(folder: str) -> None:
    """The other process. It clears the folder away, in case the first has been killed."""
    import shutil

    from .__main__ import main

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    at_end_of_input(lambda: signal.raise_signal(signal.SIGINT))
    status = main()
    shutil.rmtree(folder, ignore_errors=True)
    sys.exit(status)
