"""The progress bar of a long run."""

import sys
import time
import warnings
from typing import Any

# A run shorter than this many seconds shows nothing, unless asked to.
_DELAY = 1.0


class Progress:
    """With `wanted` None, a bar appears after a second, in a terminal or a notebook."""

    def __init__(self, wanted: bool | None, total: int | None, unit: str) -> None:
        self._start = time.monotonic() + (0 if wanted else _DELAY)
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._wanted = is_watched if wanted is None else wanted
        self._total, self._unit = total, unit
        self._bar: Any = None

    def show(self, done: int) -> None:
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        elif self._wanted and time.monotonic() >= self._start:
            # Without ipywidgets it warns, and falls back on a bar of text.
            with warnings.catch_warnings(action="ignore"):
                from tqdm.auto import tqdm
            self._bar = tqdm(total=self._total, initial=done, unit=self._unit)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
