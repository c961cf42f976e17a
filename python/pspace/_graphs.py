"""networkx graphs to and from position JSON."""

import json
from collections.abc import Hashable, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    import networkx

_STATES = ("left", "right", "tinted_left", "tinted_right", "blocked")
_COLOURS = ("color", "colour", "fillcolor")


def to_json(graph: "networkx.Graph[Any]", takes_arcs: bool, ignore_colours: bool) -> str:
    if graph.is_directed() and not takes_arcs:
        raise _native.Error("the graph is directed, and the game is played on undirected graphs")
    index = {node: place for place, node in enumerate(graph)}
    names: Sequence[str | int] = [str(node) for node in index]
    keys: dict[str, Any] = {"vertices": names}
    if all(name == str(place) for place, name in enumerate(names)):
        keys["vertices"], names = len(index), range(len(index))
    elif len(set(names)) < len(names):
        keys["vertices"] = names = [repr(node) for node in index]
    edges = [(names[index[one]], names[index[other]]) for one, other in graph.edges()]
    if takes_arcs and not graph.is_directed():
        edges += [(other, one) for one, other in edges]
    keys["edges"] = edges
    attributes = [own for _, own in graph.nodes(data=True)]
    if any(attributes):
        for name, state in zip(names, _states(attributes, ignore_colours), strict=True):
            if state in _STATES:
                keys.setdefault(state, []).append(name)
            elif isinstance(state, Integral) and not isinstance(state, bool):
                keys.setdefault("stacks", []).append((name, int(state)))
            elif state not in (None, "free"):
                raise _native.Error(
                    f"node {name} has the state {state!r}; give {', '.join(_STATES)}, free, "
                    "or a stack's signed height"
                )
    return json.dumps(keys, separators=(",", ":"))


def _states(attributes: list[dict[str, Any]], ignore_colours: bool) -> list[Any]:
    if ignore_colours or any("state" in own for own in attributes):
        return [own.get("state") for own in attributes]
    colours = [[(key, str(own[key])) for key in _COLOURS if key in own] for own in attributes]
    try:
        return [paint and paint[0] for paint in _native.paint(colours)]
    except _native.Error as error:
        raise _native.Error(str(error).replace("--ignore-colours", "ignore_colours=True")) from None


def from_json(position: str, nodes: Sequence[Hashable] | None) -> "networkx.Graph[Any]":
    import networkx

    names, states, edges, has_arcs = _native.graph(position)
    nodes = nodes or names or range(len(states))
    graph: networkx.Graph[Any] = networkx.DiGraph() if has_arcs else networkx.Graph()
    for node, state in zip(nodes, states, strict=True):
        graph.add_node(node, **({"state": state[1] or state[0]} if state else {}))
    graph.add_edges_from((nodes[one], nodes[other]) for one, other in edges)
    return graph
