"""Times each command through each interface, on a usual input and on one ten times the size.

Usage: python scaling.py PSPACE [SEED], with the release binary. Prints a table in Markdown.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import pspace

LIMIT = 20


def cnf(rng, variables, is_signed=False):
    """Twice as many clauses, each on three variables that lie close together."""

    def clause():
        start = rng.randrange(max(1, variables - 5))
        chosen = rng.sample(range(start, min(start + 6, variables)), 3)
        return "|".join(f"{rng.choice(['', '!' * is_signed])}x{one}" for one in chosen)

    return "&".join(f"({clause()})" for _ in range(2 * variables))


def forest(rng, vertices):
    edges = [[v, rng.randrange(v - v % 6, v)] for v in range(vertices) if v % 6]
    return {"game": "col", "vertices": vertices, "edges": edges}


def grid(rng, cells):
    side = round(cells**0.5)
    rows = ["".join(rng.choices(".#", k=side, weights=(1, 2))) for _ in range(side)]
    return {"game": "domineering", "grid": rows}


def formula(rng, variables, game="positive-cnf"):
    return {"game": game, "formula": cnf(rng, variables, game != "positive-cnf")}


def tiles(rng, variables):
    return json.loads(pspace.reduce("sat", "tantrix", cnf(rng, variables, True)).to_json())


# A name, the usual size, what makes a position of that size, and the command.
JOBS = [
    ("show a graph", 1000, forest, "show"),
    ("solve a forest", 1000, forest, "solve"),
    ("solve a grid of small regions", 2500, grid, "solve"),
    ("value a forest", 1000, forest, "value"),
    ("solve SAT", 200, lambda rng, n: formula(rng, n, "sat"), "solve"),
    ("count SAT", 200, lambda rng, n: formula(rng, n, "sat"), "count"),
    ("count Tantrix", 10, tiles, "count"),
    ("solve Tantrix", 10, tiles, "solve"),
    ("reduce to Col", 20, formula, "reduce col"),
    ("reduce to NoGo", 20, formula, "reduce nogo"),
    ("reduce to Fjords", 3, formula, "reduce fjords"),
    ("reduce to sheep", 6, formula, "reduce sheep"),
    ("reduce to Tantrix", 20, lambda rng, n: formula(rng, n, "sat"), "reduce tantrix"),
    ("check Tantrix", 10, lambda rng, n: formula(rng, n, "sat"), "check tantrix"),
    ("draw a graph", 200, forest, "draw svg"),
    ("draw a grid", 2500, grid, "draw svg"),
    ("draw a grid as PNG", 400, grid, "draw png"),
    ("draw Tantrix", 10, tiles, "draw svg"),
    ("certify and verify a forest", 200, forest, "verify"),
]


def by_command(program, path, position, command, detail=None):
    def run(*words):
        # The timeout of `subprocess` polls, which would blur small times.
        words = ["timeout", str(LIMIT), program, *words]
        if subprocess.run(words, stdout=subprocess.DEVNULL).returncode:
            raise pspace.Error

    if command == "draw":
        run(command, path, "--overwrite", "-o", path.with_suffix("." + detail))
    elif command == "verify":
        run("solve", path, "--overwrite", "--certificate", path.with_suffix(".proof"))
        run("verify", path.with_suffix(".proof"))
    else:
        run(command, *([position["game"], detail] if detail else []), path, "--json")
    return True


def by_python(path, position, command, detail=None):
    pspace.forget()
    if command == "draw":
        pspace.Position(path).figure(detail)
    elif command == "verify":
        pspace.verify(pspace.solve(path, certificate=path.with_suffix(".proof")).certificate)
    elif command == "show":
        _ = pspace.Position(path).components
    else:
        getattr(pspace, command)(*([position["game"], detail] if detail else []), path)
    return True


def by_server(address, position, command, detail=None):
    start = {"position": json.dumps(position), "route": [detail] if command == "reduce" else []}
    names = {"show": "table", "reduce": "table", "solve": "reply", "draw": "export"}
    if command not in names:
        return False
    body = json.dumps({"start": start, "export": detail if command == "draw" else ""}).encode()
    request = urllib.request.Request(
        f"{address}/api/{names[command]}", body, {"Content-Type": "application/json"}
    )
    urllib.request.urlopen(request, timeout=LIMIT).read()
    return True


def timed(work, *arguments):
    start = time.perf_counter()
    try:
        return f"{1000 * (time.perf_counter() - start):.0f}" if work(*arguments) else ""
    except (TimeoutError, urllib.error.HTTPError, pspace.Error):
        return "none"


def main(program, seed="1"):
    server = subprocess.Popen([program, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True)
    address = server.stdout.readline().split()[-1].rstrip("/")
    print("| Job | Size | Command | Python | Server |\n|---|---|---|---|---|")
    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "position.json"
            for name, usual, make, words in JOBS:
                times = []
                for size in (usual, 10 * usual):
                    position = make(random.Random(f"{seed} {name}"), size)
                    path.write_text(json.dumps(position))
                    job = position, *words.split()
                    own = timed(by_command, program, path, *job)
                    others = (
                        ["", ""]
                        if own == "none"
                        else [timed(by_python, path, *job), timed(by_server, address, *job)]
                    )
                    times.append([own, *others])
                cells = [", ".join(filter(None, pair)) for pair in zip(*times, strict=True)]
                print(f"| {name} | {usual}, {10 * usual} | {' | '.join(cells)} |", flush=True)
    finally:
        server.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
