"""The positions of an iterable, handed to a census in batches."""

import time
from collections.abc import Iterable, Mapping
from typing import Any

from ._native import Error
from ._position import PositionLike, as_text

_MOST_IN_BATCH = 64
_MOST_SECONDS = 0.02


class Items:
    """If the iterable raises, the batches end and `failure` holds why, so that no row is lost."""

    def __init__(
        self, game: str | None, positions: Iterable[PositionLike], options: Mapping[str, Any]
    ) -> None:
        if hasattr(positions, "adjacency"):
            raise TypeError("a census takes many positions; put the graph in a list")
        self._game, self._positions, self._options = game, iter(positions), options
        self.failure: Exception | None = None

    def batch(self) -> list[tuple[bool, str]]:
        """Each item's text, or else why it is no position."""
        texts: list[tuple[bool, str]] = []
        deadline = time.monotonic() + _MOST_SECONDS
        try:
            for position in self._positions:
                texts.append(self._text(position))
                if len(texts) == _MOST_IN_BATCH or time.monotonic() > deadline:
                    break
        except Exception as failure:
            self.failure, self._positions = failure, iter(())
        return texts

    def _text(self, position: PositionLike) -> tuple[bool, str]:
        try:
            text = as_text(self._game, position, self._options)
        except Error as error:
            return False, str(error)
        return (True, text) if text.strip() else (False, "it is blank")
