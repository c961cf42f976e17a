"""Censuses, gadget searches and hard positions on a Dask cluster: `pip install "pspace[cluster]"`.

Each function takes a `client`. Without one it uses the current client, or else starts a local
cluster for the call. Results equal those of one machine. Dask repeats the work of a lost worker.
"""

import json
import time
from collections import deque
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from functools import partial
from typing import Any, Unpack

try:
    from distributed import Client
except ImportError as error:
    raise ImportError('this needs Dask: pip install "pspace[cluster]"') from error

from .. import _census, _native
from .._census import Command, Positions, Question
from .._gadget import Gadget, Sought
from .._options import Path, Searching, Solving, Surveying, encode, tidy
from .._position import PositionLike, subject
from .._progress import Progress
from .._result import Result
from . import _dispatch as dispatch
from . import _tasks as tasks

__all__ = ["census", "find", "solve"]


def census(
    command: Command,
    game: Path | None,
    positions: Positions,
    *,
    client: Client | None = None,
    output: Path | None = None,
    resume: bool = False,
    overwrite: bool = False,
    collect: bool = True,
    progress: bool | None = None,
    **options: Unpack[Surveying],
) -> list[Result]:
    """As `pspace.census`. Only the client reads the input and writes the output."""

    def drive(job: _native.Census, question: Question, is_csv: bool) -> Generator[str, None, None]:
        if (rules := job.rules()) is not None:
            question = *question[:2], json.dumps(json.loads(question[2]) | {"rules": rules})

        def next_task(size: int) -> Callable[[], str] | None:
            parcel = job.parcel(size)
            return None if parcel is None else partial(tasks.answer, question, is_csv, parcel)

        with (
            dispatch.connected(client) as own,
            closing(dispatch.in_order(own, next_task, None)) as results,
        ):
            yield from map(job.accept, results)

    return _census.run(
        drive, command, game, positions, output, resume, overwrite, collect, progress, options
    )


def find(
    gadget: Gadget | Path,
    *,
    client: Client | None = None,
    progress: bool | None = None,
    **options: Unpack[Searching],
) -> Sought:
    """As `Gadget.find`. The workers try runs of candidates, and the earliest gadget counts."""
    draft = gadget if isinstance(gadget, Gadget) else Gadget(gadget)
    words, deadline = _timed(options, Searching)
    source = draft._source()
    levels = _native.gadget_levels(source)
    level, start = 0, 0
    sizes: deque[int] = deque()

    def next_task(size: int) -> Callable[[], tuple[str, str]] | None:
        nonlocal level, start
        while level < len(levels) and start == levels[level][1]:
            level, start = level + 1, 0
        if level == len(levels):
            return None
        portion = level, start, min(start + size, levels[level][1] or start + size)
        start = portion[2]
        sizes.append(levels[level][0])
        return partial(tasks.search, source, words, portion)

    found, stopped, size, tested = None, None, 0, 0
    with (
        dispatch.connected(client) as own,
        closing(Progress(progress, None, " candidates")) as bar,
        closing(dispatch.in_order(own, next_task, deadline)) as results,
    ):
        try:
            for row in (Result(*told) for told in results):
                size, tested, stopped = sizes.popleft(), tested + row.tested, row.stopped
                bar.show(tested)
                found = draft._filled(row["gadget"])._source() if row.found else None
                if found or stopped:
                    break
        except TimeoutError:
            size, stopped = sizes[0], "time"
    return Sought(draft, *_native.gather_gadget(found, size, tested, stopped, words))


def solve(
    game: PositionLike,
    position: PositionLike = None,
    *,
    client: Client | None = None,
    pieces: int | None = None,
    progress: bool | None = None,
    **options: Unpack[Solving],
) -> Result:
    """As `pspace.solve`, with the position split by its first moves into at least so many `pieces`.

    The default is two for each of the cluster's threads. A piece is cancelled, even while it runs,
    once the answer cannot depend on it.
    """
    name, text = subject(game, position, options)
    whole = encode(options, Solving)
    shared = {
        key: given
        for key, given in options.items()
        if key == "misere" or key in Searching.__optional_keys__
    }
    words, deadline = _timed(shared, Solving)
    with dispatch.connected(client) as own:
        split = _native.split(name, text, whole, max(1, pieces or 2 * dispatch.threads(own)))
        if split is None:
            return Result(*_native.ask("solve", name, text, whole))
        pending = {
            own.submit(tasks.decide, part, words, priority=-rank, pure=False): piece
            for rank, (piece, part) in enumerate(split.pieces())
        }
        stopped, total = "time", len(pending)
        try:
            with closing(Progress(progress, total, " pieces")) as bar:
                while pending and time.monotonic() < deadline:
                    for future in dispatch.finished(list(pending)):
                        piece, row = pending.pop(future), Result(*future.result())
                        if row.winner is None:
                            stopped = row.stopped
                        else:
                            split.settle(piece, row.winner)
                    spent = [
                        future for future, piece in pending.items() if not split.matters(piece)
                    ]
                    own.cancel([future for future in spent if pending.pop(future) is not None])
                    bar.show(total - len(pending))
        finally:
            own.cancel(list(pending))
    return Result(*split.answer(stopped))


def _timed(options: Mapping[str, Any], kind: Any) -> tuple[str, float]:
    """The options for the workers, and the deadline, which the client keeps."""
    words = tidy(options, kind)
    return json.dumps(words), time.monotonic() + float(words.get("time_limit", "inf"))
