"""One question about many positions."""

import json
import os
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sized
from contextlib import closing
from typing import Any, Literal, TypeAlias, Unpack

from . import _native
from ._items import Items
from ._options import Counting, Path, Solving, Surveying, Valuing, tidy
from ._position import PositionLike, as_text, game_name
from ._progress import Progress
from ._result import Result
from ._result_files import extension, read_results

Command: TypeAlias = Literal["solve", "value", "count"]
Positions: TypeAlias = Path | Iterable[PositionLike]
Question: TypeAlias = tuple[str, str | None, str]
#: Works through a census, and yields the rows that go to no file. The flag says if they are CSV.
Driver: TypeAlias = Callable[[_native.Census, Question, bool], Generator[str, None, None]]

_OPTIONS = {"solve": Solving, "value": Valuing, "count": Counting}


def census(
    command: Command,
    game: Path | None,
    positions: Positions,
    *,
    output: Path | None = None,
    resume: bool = False,
    overwrite: bool = False,
    collect: bool = True,
    progress: bool | None = None,
    **options: Unpack[Surveying],
) -> list[Result]:
    """Solves, values or counts many positions, and returns a row for each: see `pandas.DataFrame`.

    `positions` is a file, a family such as "path:1..40", or any iterable of positions or graph6
    lines. A row's `line` is its position's place, from 1; one that cannot be read has an `error`.
    `where="temperature > degree"` keeps the rows that meet a condition.

    `output` names a .jsonl or .csv file that takes each row as it comes, and `resume` goes on with
    it, given the same input. With `collect=False` the rows go only there, in constant memory.
    """
    return run(
        _here, command, game, positions, output, resume, overwrite, collect, progress, options
    )


def _here(job: _native.Census, _question: Question, _is_csv: bool) -> Generator[str, None, None]:
    yield from iter(job.advance, None)


def run(
    driver: Driver,
    command: str,
    game: Path | None,
    positions: Positions,
    output: Path | None,
    resume: bool,
    overwrite: bool,
    collect: bool,
    progress: bool | None,
    options: Mapping[str, Any],
) -> list[Result]:
    if command not in _OPTIONS:
        raise _native.Error(f"a census asks solve, value or count, and not {command!r}")
    if output is None and (resume or not collect):
        raise _native.Error("resume and collect=False need an output file")
    if output is not None and extension(output) not in (".jsonl", ".json", ".csv"):
        raise _native.Error("the output must be a .jsonl or a .csv file")
    words = tidy(
        {key: given for key, given in options.items() if key != "where"}, _OPTIONS[command]
    )
    words |= tidy({"where": options.get("where")}, Surveying)
    name = game_name(game)
    question = command, name, json.dumps(words)
    items = None if isinstance(positions, str | os.PathLike) else Items(name, positions, options)
    source = as_text(name, positions, options) if items is None else items.batch
    total = len(positions) if items is not None and isinstance(positions, Sized) else None
    inputs = [word for word in (name, source) if isinstance(word, str)]
    file = None if output is None else (output, inputs, list(_flags(words)))
    is_csv = output is not None and extension(output) == ".csv"
    try:
        job = _native.Census(question, source, file, resume, overwrite)
        rows = _collect(
            job, driver(job, question, is_csv), Progress(progress, total, " rows"), items
        )
    finally:
        if items is not None and items.failure is not None:
            raise items.failure
    return read_results(output) if output is not None and collect else rows


def _collect(
    job: _native.Census, texts: Generator[str, None, None], bar: Progress, items: Items | None
) -> list[Result]:
    rows: list[Result] = []
    is_whole = False
    try:
        with closing(bar), closing(texts):
            for text in texts:
                rows += map(Result, text.split("\n")[:-1])
                bar.show(job.done())
        is_whole = items is None or items.failure is None
    finally:
        job.close(is_whole)
    return rows


def _flags(words: Mapping[str, Any]) -> Iterator[str]:
    """The options as the command line records them, so that either can resume the other's file."""
    for key, given in words.items():
        flag = "--" + key.replace("_", "-")
        if given is True:
            yield flag
        elif key != "threads":
            yield from (
                f"{flag}={word}" for word in (given if isinstance(given, list) else [given])
            )
