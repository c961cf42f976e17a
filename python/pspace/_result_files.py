"""Reads result files, whether Python or the command line wrote them."""

import csv
import json
import os
from typing import Any

from ._options import Path
from ._result import Result

_NUMBERS = {"line", "vertices", "edges", "degree", "birthday", "nimber"}
_TRUTHS = {"unique", "solvable", "holds", "agrees"}


def extension(path: Path) -> str:
    return os.path.splitext(path)[1].lower()


def read_results(path: Path) -> list[Result]:
    """The whole rows of a .jsonl or .csv result file. A table's rows have its columns as keys."""
    with open(path, encoding="utf-8", newline="" if extension(path) == ".csv" else None) as file:
        lines = (line for line in file if line.endswith("\n") and line.strip())
        if extension(path) != ".csv":
            return [Result(line) for line in lines]
        csv.field_size_limit(2**31 - 1)
        return [
            Result({key: _cell(key, text) for key, text in row.items()})
            for row in csv.DictReader(lines)
        ]


def _cell(column: str, text: str) -> Any:
    if not text:
        return None
    if column in _NUMBERS | _TRUTHS:
        return json.loads(text)
    return text.removeprefix("'")
