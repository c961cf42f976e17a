"""Figures, for files and for notebooks."""

import json
import os
from typing import Any, Unpack

from . import _native
from ._options import Drawing, Path, Searching, tidy

# A larger picture would stall the notebook.
_MOST_SHOWN_BYTES = 5_000_000


class Drawable:
    """Draws itself in a notebook."""

    __slots__ = ()

    def _render(self, drawing: dict[str, Any], options: str) -> bytes:
        raise NotImplementedError

    def figure(self, kind: str = "svg", **options: Unpack[Drawing]) -> bytes:
        """The contents of a figure: svg, tex, png, pdf or html. Options are as in `pspace draw`."""
        drawing = tidy(options, Drawing)
        search = {key: drawing.pop(key) for key in Searching.__optional_keys__ & drawing.keys()}
        return self._render({"extension": kind, **drawing}, json.dumps(search))

    def draw(self, path: Path, **options: Unpack[Drawing]) -> None:
        """Writes the figure that the file's extension names, in place of any earlier file."""
        _native.save(path, self.figure(os.path.splitext(path)[1][1:], **options))

    def _repr_svg_(self) -> str | None:
        try:
            svg = self.figure(time_limit=10)
        except _native.Error:
            # The notebook then shows the text.
            return None
        return svg.decode() if len(svg) <= _MOST_SHOWN_BYTES else None
