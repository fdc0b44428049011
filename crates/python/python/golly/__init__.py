"""Golly's script interface, on Lifeworks. Its functions are described in Golly's manual.

In a script that `lifeworks script`, `lifeworks.run_script` or the editor runs, they act on that script's layers.
Anywhere else, as in a notebook, they act on layers that last as long as the interpreter.

>>> import golly as g
>>> g.new("blinker")
>>> g.putcells(g.parse("3o!"))
>>> g.run(1)
>>> g.getrect()
[1, -1, 1, 3]
"""

from __future__ import annotations

import os as _os
import sys as _sys
from typing import TYPE_CHECKING, Any

from lifeworks import _native, _script

if TYPE_CHECKING:
    from lifeworks import Pattern

    def __getattr__(name: str) -> Any: ...


def current_pattern() -> Pattern:
    """The current layer as a `lifeworks.Pattern`, which a notebook draws. Golly has no such function."""
    return _script.pattern_of(*_native.script_layer())


# So that `glife` can be imported after this.
_sys.path.extend(
    _os.fspath(folder)
    for folder in _native.script_modules()
    if _os.path.isdir(_os.path.join(folder, "glife"))
)

_functions = {name: function for name, function in _native.script_functions() if name != "continue"}
__all__ = list(_functions)
globals().update(_functions)
