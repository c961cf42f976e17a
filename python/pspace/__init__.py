"""A workbench for the complexity of games: who wins, and what a position is worth.

>>> solve("nogo", "4x4", first="left").winner
'right'
>>> value("domineering", "2x3") + 1
{3|1/2}
"""

from ._census import census
from ._gadget import Gadget, gadgets
from ._native import VERSION as __version__
from ._native import Error
from ._position import Position
from ._questions import check, count, forget, games, reduce, solve, value, verify
from ._result import Result
from ._result_files import read_results
from ._value import Thermograph, Value

__all__ = [
    "Error",
    "Gadget",
    "Position",
    "Result",
    "Thermograph",
    "Value",
    "__version__",
    "census",
    "check",
    "count",
    "forget",
    "gadgets",
    "games",
    "read_results",
    "reduce",
    "solve",
    "value",
    "verify",
]
