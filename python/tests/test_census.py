import json

import networkx as nx
import pandas as pd
import pytest

import pspace


def test_rows_are_the_command_lines(atlas, printed):
    expected = printed("value", "snort", atlas)
    with atlas.open("rb") as lines:
        for positions in (atlas, lines):
            rows = pspace.census("value", "snort", positions)
            assert [json.loads(row.to_json()) for row in rows] == expected


def test_rows_go_into_pandas(capsys):
    graphs = [nx.star_graph(n) for n in range(1, 5)]
    table = pd.DataFrame(pspace.census("value", "snort", [*graphs, "?!"], progress=True))
    assert list(table.temperature[:4]) == list(table.degree[:4]) == [1, 2, 3, 4]
    assert table.error[4].startswith("line 5")
    assert "5/5" in capsys.readouterr().err


def test_an_iterators_exception_gets_through_and_costs_no_row(tmp_path):
    positions = (f"path:{6 // n}" for n in range(100, -1, -1))
    with pytest.raises(ZeroDivisionError):
        pspace.census("solve", "col", positions, output=tmp_path / "rows.csv")
    assert len(pspace.read_results(tmp_path / "rows.csv")) == 100


def test_each_item_has_its_own_row():
    grid = "OXOXOXOXOX|XOXOXOXOXO"  # It is graph6 too.
    rows = pspace.census("solve", "clobber", [nx.DiGraph([(0, 1)]), "", grid], time_limit=0.1)
    assert "directed" in rows[0].error and "blank" in rows[1].error and rows[2].vertices == 20


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_the_command_lines_file_is_resumed(name, atlas, command, tmp_path):
    path, where = tmp_path / name, "temperature >= 2"
    command("value", "snort", atlas, "--time-limit", 60, "--where", where, "-o", path)
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    assert all(row.checkpoint for row in pspace.read_results(path))
    with pytest.raises(pspace.Error, match="other options"):
        pspace.census("value", "snort", atlas, output=path, resume=True)
    rows = pspace.census(
        "value", "snort", atlas, where=where, time_limit=60, output=path, resume=True
    )
    assert path.read_bytes() == whole
    fresh = pspace.census("value", "snort", atlas, where=where)
    assert [(r.line, r.value, r.mean) for r in rows] == [(r.line, r.value, r.mean) for r in fresh]
