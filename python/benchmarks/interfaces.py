"""Times Python and Dask beside the command line, in one run.

Usage: python interfaces.py PSPACE GRAPHS.g6, with the release binary and a file from geng.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from distributed import Client

import pspace
from pspace import cluster


def best(work, repeats=3):
    times = []
    for _ in range(repeats):
        pspace.forget()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def small_calls():
    calls = {
        "solve": lambda: pspace.solve("nogo", "2x2", first="left").winner,
        "value": lambda: pspace.value("domineering", "2x2").outcome,
        "count": lambda: pspace.count("sat", "x0 | x1").count,
    }
    for name, call in calls.items():
        seconds = best(lambda call=call: [call() for _ in range(10_000)])
        print(f"a small {name}, Rust's share included: {seconds * 100:.1f} microseconds")


def census(program, graphs):
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "rows.jsonl"
        words = [program, "value", "snort", graphs, "-o", output, "--overwrite"]
        own = best(lambda: subprocess.run(words, check=True))
        options = {"output": output, "overwrite": True, "collect": False}
        filed = best(lambda: pspace.census("value", "snort", graphs, **options))
        listed = best(lambda: pspace.census("value", "snort", graphs))
    print(f"census: command {own:.2f} s, Python to a file {filed:.2f} s, to a list {listed:.2f} s")


def holed(rng):
    """A 6x7 grid with seven cells missing."""
    cells = rng.sample("#" * 7 + "." * 35, 42)
    return "|".join("".join(cells[start : start + 7]) for start in range(0, 42, 7))


def workers(graphs):
    rng = random.Random(1)
    boards = [holed(rng) for _ in range(1500)]
    jobs = {
        "census of small rows": lambda: cluster.census("value", "snort", graphs),
        "census of larger rows": lambda: cluster.census("solve", "domineering", boards),
        "split nogo 3x7": lambda: cluster.solve("nogo", "3x7", first="left"),
        "split domineering 7x7 less a corner": lambda: cluster.solve(
            "domineering", "#......" + "|......." * 6
        ),
    }
    for name, job in jobs.items():
        times = []
        for count in (1, 2):
            with Client(n_workers=count, threads_per_worker=1, dashboard_address=None) as client:
                client.run(pspace.forget)
                times.append(best(job, 1))
        print(f"{name}: one worker {times[0]:.2f} s, two {times[1]:.2f} s")


if __name__ == "__main__":
    small_calls()
    census(*sys.argv[1:])
    workers(sys.argv[2])
