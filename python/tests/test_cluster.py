import os
import signal
import subprocess
import sys
import time
from itertools import combinations

import pytest
from distributed import Client, LocalCluster

import pspace
from pspace import cluster


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as local,
        Client(local) as own,
    ):
        yield own


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def wait_until_idle(client):
    wait_until(
        lambda: not any(client.run(lambda dask_worker: len(dask_worker.state.executing)).values())
    )


def test_a_killed_worker_loses_and_doubles_no_row(client, atlas):
    lines, victims = atlas.read_text().split() * 4, set(client.run(os.getpid).values())

    def positions():
        yield from lines[:2000]
        os.kill(min(victims), signal.SIGKILL)
        yield from lines[2000:]

    rows = cluster.census("value", "snort", positions(), client=client)
    assert rows == pspace.census("value", "snort", lines)
    wait_until(lambda: len(set(client.run(os.getpid, on_error="ignore").values()) - victims) == 1)


@pytest.mark.parametrize(
    ("command", "game", "positions"),
    [
        ("value", None, ["nogo(2x2) + {1|0}", "col(path:3) + col(2x2)", "{1|", "^ > 0"]),
        ("count", "sat", ["x0 | x2", "a & !b"]),
        ("solve", "examples/rules/clobber.rules", ["XO", "XO|OX", "4x"]),
        ("value", "domineering", "2x1..4"),
        ("solve", "geography", ["&BP_", "path:3"]),
        ("value", "col", [":Fa@x^", "g6:Bw", {"vertices": 2, "left": [0]}]),
    ],
)
def test_every_kind_of_case_travels(client, root, command, game, positions):
    game = root / game if game and "/" in game else game
    assert cluster.census(command, game, positions, client=client, threads=1) == pspace.census(
        command, game, positions, threads=1
    )


def test_a_census_resumes_after_its_client_dies(client, atlas, tmp_path):
    path, lines = tmp_path / "rows.jsonl", atlas.read_text().split()
    doomed = f"""
import os, distributed, pspace.cluster
def positions():
    for line in open({str(atlas)!r}):
        if os.path.exists({str(path)!r}) and os.path.getsize({str(path)!r}):
            os.kill(os.getpid(), 9)
        yield line
    while True:
        yield from positions()
client = distributed.Client({client.scheduler.address!r})
pspace.cluster.census("value", "col", positions(), client=client, output={str(path)!r})
"""
    assert subprocess.run([sys.executable, "-c", doomed]).returncode == -signal.SIGKILL
    lines *= 2 + path.read_text().count("\n") // len(lines)
    cluster.census("value", "col", lines, client=client, output=path, resume=True, collect=False)
    pspace.census("value", "col", lines, output=tmp_path / "whole.jsonl")
    assert path.read_text() == (tmp_path / "whole.jsonl").read_text()


@pytest.mark.parametrize(
    "name", ["find/col-or.toml", "find/sheep-and.toml", "tutorial/search.toml"]
)
def test_a_gadget_search_finds_the_same(client, root, name):
    draft = pspace.Gadget(root / "examples" / name)
    assert cluster.find(draft, client=client) == draft.find(threads=1)


@pytest.mark.parametrize(
    ("game", "position", "options"),
    [
        ("nogo", "3x4", {}),
        ("domineering", "3x4", {"pieces": 30}),
        ("kayles", "path:4", {"misere": True, "pieces": 100}),
        ("qbf", "(x0 | x1) & (!x1 | x2)", {"pieces": 8}),
        (None, "col(path:3) + {1|0}", {"first": "right"}),
        ("col", "X", {}),
    ],
)
def test_a_split_position_has_the_same_winning_moves(client, game, position, options):
    def moves(result):
        sides = [result] if "winner" in result else [result.left_first, result.right_first]
        return [(side.winner, side.moves) for side in sides]

    alone = {key: given for key, given in options.items() if key != "pieces"}
    expected = moves(pspace.solve(game, position, moves=True, **alone))
    assert moves(cluster.solve(game, position, client=client, moves=True, **options)) == expected
    quick = cluster.solve(game, position, client=client, **options)
    first = quick if "winner" in quick else quick.left_first
    assert first.winner == expected[0][0] and first.move in (expected[0][1] or [None])


def test_running_siblings_are_cancelled(client):
    # Setting x0 wins at once. Otherwise 15 pigeons must be shown not to fit in 14 holes.
    seat = [[f"x{2 + 2 * (14 * pigeon + hole)}" for hole in range(14)] for pigeon in range(15)]
    clauses = [" | ".join(row) for row in seat]
    clauses += [
        f"!{a} | !{b}" for hole in zip(*seat, strict=True) for a, b in combinations(hole, 2)
    ]
    formula = " & ".join(f"(x0 | {clause})" for clause in clauses)
    assert cluster.solve("qbf", formula, pieces=2, client=client).move == "x0=T"
    wait_until_idle(client)


def test_a_limit_leaves_a_split_position_unknown(client):
    result = cluster.solve("nogo", "7x7", first="left", client=client, time_limit=0.5)
    assert (result.winner, result.stopped) == (None, "time")
    wait_until_idle(client)


def test_workers_keep_to_the_rules_that_the_census_began_with(client, root, tmp_path):
    rules = tmp_path / "own.rules"
    rules.write_text((root / "examples/rules/col.rules").read_text())

    def positions():
        rules.unlink()
        yield from ["Bw", "2x2"]

    rows = cluster.census("value", rules, positions(), client=client)
    assert rows == pspace.census("value", "col", ["Bw", "2x2"])
