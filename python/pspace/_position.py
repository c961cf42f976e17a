"""Positions, and whatever may stand for one."""

import json
import os
from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

from . import _formulas, _graphs, _native
from ._drawable import Drawable
from ._options import Path, Reading, encode
from ._result import Keys
from ._value import Value

if TYPE_CHECKING:
    import networkx

#: An inline form, a file's name or text, position JSON as a dict, a Position, a networkx or Sage
#: graph, or a PySAT formula.
PositionLike: TypeAlias = Any


class Position(Keys, Drawable):
    """A position, or a sum: `Position("nogo", "X..|.O.")`, `Position("snort", graph)`.

    It draws itself in a notebook. The keys of its JSON are attributes, and so are those of
    `pspace show`: `options`, `option_counts` and `components`.
    """

    __slots__ = ("_json", "_nodes", "_shown", "_text")
    _json: str
    _nodes: list[Hashable] | None
    _shown: dict[str, Any] | None
    _text: str | None

    def __init__(
        self, game: PositionLike, position: PositionLike = None, **options: Unpack[Reading]
    ) -> None:
        name, text = subject(game, position, options)
        self._json = _native.read(name, text, encode(options, Reading))
        self._nodes = self._shown = self._text = None
        if options.get("plus") is None:
            self._nodes = _nodes_of(game if position is None else position)

    def _keys(self) -> dict[str, Any]:
        if self._shown is None:
            shown = _native.ask("show", None, self._json, "{}")[0]
            self._shown = json.loads(shown) | json.loads(self._json)
        return self._shown

    def after(self, *moves: Hashable) -> "Position":
        """The position after these moves, made in turn. Each is a node, or notation: `right:b2`."""
        names = dict(zip(self._nodes or (), _native.cell_names(self._json), strict=False))
        return Position(self, after=[names.get(move, str(move)) for move in moves])

    def to_networkx(self) -> "networkx.Graph[Any]":
        """The board as a graph, with the nodes that it was made from.

        A node that is not free has a `state`: left, right, tinted_left, tinted_right, blocked, or
        the height of a stack, which is negative for Right.
        """
        return _graphs.from_json(self._json, self._nodes)

    def to_json(self) -> str:
        """Position JSON, which every command reads."""
        return self._json

    def save(self, path: Path) -> None:
        """Writes or replaces a .json file; or for a formula, .txt, .cnf, .qdimacs or .qcir."""
        _native.save_position(path, self._json)

    def _render(self, drawing: dict[str, Any], options: str) -> bytes:
        return _native.draw(self._json, json.dumps(drawing), options)

    def __eq__(self, other: object) -> bool:
        return self._json == other._json if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._json)

    def __repr__(self) -> str:
        return self._text or _native.ask("show", None, self._json, "{}")[1]


def compiled(row: str, text: str) -> Position:
    """The target that a reduction has written."""
    position = Position.__new__(Position)
    position._json, position._text, position._nodes, position._shown = row, text, None, None
    return position


def _as_graph(given: Any) -> "networkx.Graph[Any] | None":
    if isinstance(given, Keys):
        return None
    if hasattr(given, "networkx_graph"):
        given = given.networkx_graph()
    return given if hasattr(given, "adjacency") and hasattr(given, "is_directed") else None


def _nodes_of(given: PositionLike) -> list[Hashable] | None:
    if isinstance(given, Position):
        return given._nodes
    graph = _as_graph(given)
    return None if graph is None else list(graph)


def game_name(game: Path | None) -> str | None:
    return None if game is None else os.fspath(game)


def as_text(game: str | None, position: PositionLike, options: Mapping[str, Any]) -> str:
    """The position in a form that the native reader takes."""
    if isinstance(position, str):
        return position
    if isinstance(position, Position):
        return position._json
    if isinstance(position, Value):
        return position._as_position()
    if isinstance(position, bytes):
        return position.decode()
    if isinstance(position, os.PathLike):
        # It must not be taken for an inline form.
        return str(os.path.abspath(position))
    if isinstance(position, dict):
        return json.dumps(position)
    if (graph := _as_graph(position)) is not None:
        return _graphs.to_json(
            graph,
            game is not None and _native.takes_arcs(game),
            options.get("ignore_colours", False),
        )
    if any(kind.__module__ == "pysat.formula" for kind in type(position).__mro__):
        return _formulas.to_text(position, options.get("variables"))
    raise TypeError(f"a {type(position).__name__} is not a position")


def subject(
    game: Any, position: PositionLike, options: Mapping[str, Any]
) -> tuple[str | None, str]:
    """The game and the position of a call, which may leave out the game."""
    if position is None:
        return None, as_text(None, game, options)
    name = game_name(game)
    return name, as_text(name, position, options)
