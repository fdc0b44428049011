"""The `lifeworks` command."""

import os
import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # Python's handler would only note a Ctrl-C for later. The commands that catch it set their own.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # `census --scheduler` reaches Dask through this interpreter.
    os.environ.setdefault("LIFEWORKS_PYTHON", sys.executable)
    return _native.command(["lifeworks", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
