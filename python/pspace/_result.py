"""A row of JSON as an object."""

import json
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

# JSON holds these exact numbers as strings. Decimal has no limit on digits, as int has.
EXACT: dict[str, Callable[[str], Any]] = {
    "temperature": Fraction,
    "mean": Fraction,
    "left_stop": Fraction,
    "right_stop": Fraction,
    "count": lambda digits: int(Decimal(digits)),
}
_OFTEN_ABSENT = {"stopped", "error", "counterexample", "source"}


class Keys:
    """Gives the keys of a JSON object as attributes."""

    __slots__ = ()

    def _keys(self) -> dict[str, Any]:
        raise NotImplementedError

    def to_json(self) -> str:
        """The row as the command line prints it."""
        return json.dumps(self._keys(), separators=(",", ":"), ensure_ascii=False)

    def _item(self, key: str) -> Any:
        found = self._keys()[key]
        return EXACT[key](found) if key in EXACT and isinstance(found, str) else found

    def __getattr__(self, key: str) -> Any:
        if not key.startswith("_"):
            if key in self._keys():
                found = self._item(key)
                if isinstance(found, dict):
                    return Result(found)
                if isinstance(found, str) and key in ("value", "reduced", "atomic_weight"):
                    from ._value import canonical

                    return canonical(found)
                return found
            if key in _OFTEN_ABSENT:
                return None
            raise AttributeError(f"there is no {key!r} here, but {', '.join(self._keys())}")
        raise AttributeError(key)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._keys()]


class Result(Keys, Mapping[str, Any]):
    """An answer, with the keys of the command line's JSON as attributes and as items.

    Temperatures, means and stops are fractions, and counts are integers. What a limit left
    unknown is None, and `stopped` then names the limit.
    """

    __slots__ = ("_row", "_text")

    def __init__(self, row: str | dict[str, Any], text: str | None = None) -> None:
        self._row = row
        self._text = text

    def _keys(self) -> dict[str, Any]:
        # Most rows of a census are never looked at.
        keys: dict[str, Any] = json.loads(self._row) if isinstance(self._row, str) else self._row
        self._row = keys
        return keys

    def __getitem__(self, key: str) -> Any:
        return self._item(key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys())

    def __len__(self) -> int:
        return len(self._keys())

    def __bool__(self) -> bool:
        """Whether what was checked holds, or what was sought is there. Other results are true."""
        return all(self[key] for key in ("holds", "found", "solvable") if key in self)

    def __repr__(self) -> str:
        return self._text or f"Result({self._keys()!r})"
