import json
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def command():
    """Runs the command that the wheel installs."""

    def run(*arguments):
        program = Path(sys.executable).with_name("pspace")
        return subprocess.run([program, *map(str, arguments)], capture_output=True, text=True)

    return run


@pytest.fixture(scope="session")
def printed(command):
    return lambda *words: [json.loads(row) for row in command(*words, "--json").stdout.splitlines()]


@pytest.fixture(scope="session")
def atlas(tmp_path_factory):
    """Every graph on one to seven vertices, as graph6."""
    path = tmp_path_factory.mktemp("graphs") / "atlas.g6"
    path.write_bytes(b"".join(nx.to_graph6_bytes(g, header=False) for g in nx.graph_atlas_g()[1:]))
    return path
