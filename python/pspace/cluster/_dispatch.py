"""Hands tasks to Dask, and waits for them."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import TypeVar

from distributed import Client, Future, get_client, wait

from ._tasks import timing

T = TypeVar("T")

# A task should take about this many seconds: far more than it costs to send, and little to lose.
_TASK_SECONDS = 0.5
_MOST_IN_TASK = 20_000
# How many tasks are sent ahead for each of the cluster's threads.
_AHEAD = 4
_POLL_SECONDS = 0.2


@contextmanager
def connected(client: Client | None) -> Iterator[Client]:
    if client is None:
        try:
            client = get_client()
        except ValueError:
            with Client(dashboard_address=None, set_as_default=False) as local:
                yield local
            return
    yield client


def threads(client: Client) -> int:
    return max(1, sum(client.nthreads().values()))


def finished(futures: "list[Future[T]]") -> "list[Future[T]]":
    """Those that are done, after waiting a moment for one."""
    try:
        wait(futures, timeout=_POLL_SECONDS, return_when="FIRST_COMPLETED")
    except TimeoutError:
        return []
    return [future for future in futures if future.done()]


def in_order(
    client: Client, next_task: Callable[[int], Callable[[], T] | None], deadline: float | None
) -> Generator[T, None, None]:
    """Runs tasks, each of as many items as take a moment, and yields their results in order."""
    sent: deque[tuple[Future[tuple[T, float]], int]] = deque()
    size, count, is_over = 4, 0, False
    try:
        while sent or not is_over:
            # A cluster may grow while it works.
            ahead = _AHEAD * threads(client)
            running = [future for future, _ in sent if not future.done()]
            while not is_over and len(running) < ahead and len(sent) < 16 * ahead:
                if (task := next_task(size)) is None:
                    is_over = True
                    break
                running.append(
                    client.submit(timing, task, priority=-(count := count + 1), pure=False)
                )
                sent.append((running[-1], size))
            if sent and not sent[0][0].done():
                if deadline is not None and time.monotonic() >= deadline:
                    raise TimeoutError
                finished(running or [sent[0][0]])
            while sent and sent[0][0].done():
                future, items = sent.popleft()
                result, seconds = future.result()
                size = max(
                    1,
                    min(int(items * _TASK_SECONDS / max(seconds, 1e-6)), 8 * items, _MOST_IN_TASK),
                )
                yield result
    finally:
        client.cancel([future for future, _ in sent])
