import networkx as nx
import pytest
from pysat.formula import CNF, WCNF, And, Atom, Implies, Neg

import pspace


def test_a_graph_keeps_its_nodes():
    grid = nx.grid_2d_graph(2, 3)
    position = pspace.Position("col", grid)
    graph = position.after((0, 1)).to_networkx()
    assert list(graph) == list(grid) and nx.utils.edges_equal(graph.edges, grid.edges)
    assert nx.get_node_attributes(graph, "state") == {(0, 1): "left"}
    assert pspace.value("col", graph) == pspace.value("col", ".X.|...")


@pytest.mark.parametrize("nodes", [[2, 1, 0], [1, "1", "<b>"], [1, 2, 3]])
def test_awkward_nodes_stay_apart(nodes):
    graph = nx.path_graph(nodes)
    graph.nodes[nodes[0]]["state"] = "left"
    assert nx.utils.graphs_equal(pspace.Position("snort", graph).to_networkx(), graph)
    assert pspace.value("snort", graph) == pspace.value("snort", "X..")


def test_colours_paint_as_in_graphml():
    graph = nx.path_graph(3)
    graph.nodes[0]["color"] = "red"
    assert pspace.value("snort", graph) == pspace.value("snort", "O..")
    graph.nodes[0]["color"] = "green"
    with pytest.raises(pspace.Error, match="not a player's"):
        pspace.value("snort", graph)
    assert pspace.value("snort", graph, ignore_colours=True) == pspace.value("snort", "...")


def test_only_a_game_on_digraphs_takes_one():
    arcs = nx.DiGraph([("a", "b"), ("b", "c")])
    assert list(pspace.Position("geography", arcs).to_networkx().edges) == list(arcs.edges)
    with pytest.raises(pspace.Error, match="directed"):
        pspace.solve("col", arcs)


@pytest.mark.parametrize(
    ("formula", "count"),
    [
        (CNF(from_clauses=[[1, -3], [3]]), 2),
        (CNF(from_string="p cnf 4 1\n1 2 0"), None),
        (CNF(), 1),
        (CNF(from_clauses=[[1], []]), 0),
        (And(Implies(Atom("a"), Atom("b")), Neg(Atom("b"))), 1),
    ],
)
def test_pysat_formulas_are_counted(formula, count):
    # PySAT's versions differ on whether a header's unused variables count.
    assert pspace.count("sat", formula).count == (3 << formula.nv - 2 if count is None else count)


def test_what_would_change_the_game_is_refused():
    with pytest.raises(pspace.Error, match="mix numbers and names"):
        pspace.count("sat", And(Atom(1), Neg(Atom("x0"))))
    with pytest.raises(pspace.Error, match="weights"):
        pspace.count("sat", WCNF())
