"""What runs on the workers."""

import json
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import TypeVar

from distributed import get_worker

from .. import _native
from .._census import Question

T = TypeVar("T")


def timing(task: Callable[[], T]) -> tuple[T, float]:
    start = time.monotonic()
    return task(), time.monotonic() - start


def _on_worker(options: str) -> tuple[str, Callable[[], None]]:
    """The options with this worker's resources, and a poll that raises if the task is cancelled."""
    worker = get_worker()
    key = worker.get_current_task()

    def poll() -> None:
        # Dask cannot stop a thread. It only marks the task, also when the client has died.
        task = worker.state.tasks.get(key)
        if task is None or task.state == "cancelled":
            raise CancelledError

    # Dask pauses a worker at 80% of its limit.
    limit = worker.memory_manager.memory_limit
    own = {"threads": str(worker.state.nthreads)} | ({"memory": str(limit // 2)} if limit else {})
    return json.dumps(own | json.loads(options)), poll


def answer(question: Question, is_csv: bool, parcel: str) -> str:
    options, poll = _on_worker(question[2])
    return _native.answer_parcel((*question[:2], options), is_csv, parcel, poll)


def search(
    gadget: tuple[str, str, str], options: str, portion: tuple[int, int, int]
) -> tuple[str, str]:
    # A portion is tried in order, on one thread.
    options, poll = _on_worker(json.dumps(json.loads(options) | {"threads": "1"}))
    return _native.find_gadget(gadget, options, portion, poll)


def decide(position: str, options: str) -> tuple[str, str]:
    return _native.ask("solve", None, position, *_on_worker(options))
