"""Gadgets: their contracts, their search and their figures."""

import json
import os
from typing import Any, Unpack

from . import _native
from ._drawable import Drawable
from ._options import Path, Searching, encode
from ._result import Result


class Gadget(Drawable):
    """A gadget: `Gadget("sheep/and")` for a built-in one, a .toml file, or the text of such a file.

    It draws itself in a notebook, with each case of its contract or the line that refutes it.
    """

    def __init__(self, source: Path) -> None:
        if isinstance(source, str) and "\n" in source:
            self.name, self._folder, self.text = "the gadget", os.getcwd(), source
        else:
            self.name, self.text = os.fspath(source), _native.open_gadget(source)
            self._folder = os.path.dirname(os.path.abspath(source))

    def _source(self) -> tuple[str, str, str]:
        return self.name, self._folder, self.text

    def _filled(self, text: str) -> "Gadget":
        found = Gadget(text)
        found._folder = self._folder
        return found

    def check(self, **options: Unpack[Searching]) -> Result:
        """Proves or refutes the contract: `holds`, `table`, and any `counterexample`."""
        return Result(*_native.check_gadget(self._source(), encode(options, Searching)))

    def find(self, **options: Unpack[Searching]) -> "Sought":
        """Fills in the unknown cells with as few as will do: `found`, `size` and `gadget`."""
        return Sought(self, *_native.find_gadget(self._source(), encode(options, Searching)))

    def save(self, path: Path) -> None:
        """Writes the gadget's file, in place of any earlier one."""
        _native.save_gadget(path, self._source())

    def _render(self, drawing: dict[str, Any], options: str) -> bytes:
        return _native.draw_gadget(self._source(), json.dumps(drawing), options)

    def __repr__(self) -> str:
        return self.text


class Sought(Result):
    """What a search for a gadget found."""

    def __init__(self, draft: Gadget, row: str, text: str) -> None:
        super().__init__(row, text)
        self._draft = draft

    @property
    def gadget(self) -> Gadget | None:
        """The gadget, if one was found."""
        return self._draft._filled(self["gadget"]) if self["gadget"] else None


def gadgets() -> list[str]:
    """The names of the built-in gadgets."""
    return _native.gadget_names()
