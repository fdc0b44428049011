"""The Dask client behind `--scheduler`, which the command starts as a process of its own.

It reads a line of JSON that says which soups or parts of a search to run, and writes a line for each result, note or
error. The command keeps the database or the checkpoint. The other side is `crates/cli/src/relay.rs`.
"""

import functools
import json
import logging
import os
import sys
import threading

from . import _native
from ._errors import Error, InputError


def _exit_at_end_of_input() -> None:
    # Not through sys.stdin, whose lock the interpreter needs when it ends.
    while os.read(0, 1):
        pass
    os._exit(1)


def main() -> None:
    """Serves one request."""
    request = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_exit_at_end_of_input, daemon=True).start()
    # Dask logs pages of tracebacks for what the reply says in a line.
    logging.disable()
    replies, sys.stdout = sys.stdout, sys.stderr

    def reply(kind: str, text: str) -> None:
        print(json.dumps([kind, text]), file=replies, flush=True)

    try:
        if request["version"] != _native.VERSION:
            raise InputError(
                f"this is Lifeworks {request['version']}, but {sys.executable} has {_native.VERSION}"
            )
        from . import _cluster, _search_cluster

        scheduler, note = request["scheduler"], functools.partial(reply, "note")
        if "search" in request:
            search = request["search"], request["parts"], request["count"]
            for number, findings in _search_cluster.search(scheduler, *search, note):
                reply("findings", f"[{number}, {findings}]")
        else:
            census = request["rule"], request["symmetry"], request["seed"]
            for part in _cluster.survey(scheduler, census, request["ranges"], note):
                reply("tally", part.text())
        reply("done", "")
    except Error as error:
        reply("refused" if isinstance(error, InputError) else "failed", str(error))
