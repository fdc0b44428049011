"""Conway's Game of Life and its relatives.

A `Pattern` is a value: it can be advanced, moved, combined, compared and pickled, and a notebook draws it.

>>> ash = Pattern("r-pentomino")[1103]
>>> ash.population, ash.bounds
(116, Bounds(left=-240, top=-258, width=501, height=525))

A `Board` is the classroom's small grid, and `check_board` checks a Life program's output. `Rule.explore` and `census`
study a rule, a `Finder` searches it, `step` advances arrays of boards, and `edit` opens the editor.

x grows to the right and y downward. Long calls release the GIL, and stop on Ctrl-C.
"""

from . import _native
from ._arguments import Bounds
from ._batch import step
from ._board import Board
from ._catalog import Entry, catalog
from ._census import census
from ._circuit import Circuit
from ._editor import edit
from ._errors import ClusterError, Error, InputError, LimitError, Note
from ._exploration import Criterion, Exploration
from ._finder import Finder
from ._findings import Find, Findings
from ._gliders import Conduit, Ship, ShipList, Signal
from ._homework import BoardCheck, check_board
from ._identity import Identity, Sighting, Statistics
from ._names import Names
from ._pattern import Pattern
from ._picture import Picture
from ._rule import Rule
from ._script import ScriptResult, run_script
from ._tally import Tally
from ._universe import Universe

__version__: str = _native.VERSION

__all__ = [
    "Board",
    "BoardCheck",
    "Bounds",
    "Circuit",
    "ClusterError",
    "Conduit",
    "Criterion",
    "Entry",
    "Error",
    "Exploration",
    "Find",
    "Finder",
    "Findings",
    "Identity",
    "InputError",
    "LimitError",
    "Names",
    "Note",
    "Pattern",
    "Picture",
    "Rule",
    "ScriptResult",
    "Ship",
    "ShipList",
    "Sighting",
    "Signal",
    "Statistics",
    "Tally",
    "Universe",
    "catalog",
    "census",
    "check_board",
    "edit",
    "run_script",
    "step",
]
