"""The commands that take one position."""

import os
from typing import Unpack

from . import _native
from ._options import Certifying, Checking, Counting, Path, Reducing, Searching, Valuing, encode
from ._position import Position, PositionLike, as_text, compiled, subject
from ._result import Result
from ._value import Value, canonical


def solve(
    game: PositionLike, position: PositionLike = None, **options: Unpack[Certifying]
) -> Result:
    """Says who wins: `winner` and `move` if the first player is known, and otherwise `outcome`.

    `game` is a name or a rules file; leave it out if the position names its own. A puzzle gives
    `solvable` and `solution`. Options are the command line's, such as `first="left"`,
    `moves=True`, `misere=True`, `time_limit=60`, `memory="4G"` and `certificate="file.proof"`.
    """
    return Result(
        *_native.ask("solve", *subject(game, position, options), encode(options, Certifying))
    )


def value(game: PositionLike, position: PositionLike = None, **options: Unpack[Valuing]) -> Value:
    """Finds the exact value of a position, or of an expression such as "nogo(3x3) + {1|0}".

    If a limit is reached, the result's `value` is None, and arithmetic with it raises `Error`.
    """
    row, _ = _native.ask("value", *subject(game, position, options), encode(options, Valuing))
    return canonical(None, row)


def count(game: PositionLike, position: PositionLike = None, **options: Unpack[Counting]) -> Result:
    """Counts a puzzle's solutions: `count` and `unique`, and with `list=N` some `solutions`."""
    return Result(
        *_native.ask("count", *subject(game, position, options), encode(options, Counting))
    )


def reduce(
    source: Path, target: Path, position: PositionLike, **options: Unpack[Reducing]
) -> Position:
    """Compiles a position of the game `source` into one of `target`, with the same winner or count.

    The result remembers its source, so solving it also says who wins that. `steps` has the sizes
    on the way. Options include `via`, `planar`, and `gadgets` for a folder of your own.
    """
    games = os.fspath(source), os.fspath(target)
    return compiled(
        *_native.reduce(*games, as_text(games[0], position, options), encode(options, Reducing))
    )


def check(
    source: Path, target: Path, position: PositionLike = None, **options: Unpack[Checking]
) -> Result:
    """Tests a reduction by solving both ends: `holds`, and a `counterexample` if it does not.

    With no position it tries every small one, up to `size`, and then `random` larger ones.
    """
    games = os.fspath(source), os.fspath(target)
    text = None if position is None else as_text(games[0], position, options)
    return Result(*_native.check(*games, text, encode(options, Checking)))


def verify(certificate: Path, **options: Unpack[Searching]) -> Result:
    """Checks a certificate by the plain rules: `holds`, with its `claim` and `position`."""
    return Result(*_native.verify(certificate, encode(options, Searching)))


def games() -> list[Result]:
    """The built-in games: each one's `name`, `aliases`, `board`, `impartial` and `summary`."""
    return [Result(*game) for game in _native.games()]


def forget() -> None:
    """Frees the tables in which the solver keeps what earlier calls have found."""
    _native.forget()
