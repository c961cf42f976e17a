"""The exact values of games."""

import json
from fractions import Fraction
from numbers import Rational
from typing import Any, TypeAlias

from . import _native
from ._drawable import Drawable
from ._result import Keys

Operand: TypeAlias = "Value | int | Fraction | str"


class Value(Keys):
    """A game's value, in canonical form: `Value("{2|0} + ^*")`, or what `pspace.value` returns.

    Values add, subtract, negate, compare, hash and pickle, and mix with integers, fractions and
    strings of notation. Their order is partial: see `confused_with`. The keys of `pspace value`
    are attributes, such as `outcome`, `temperature` and `birthday`.
    """

    __slots__ = ("_notation", "_row")
    _notation: str | None
    _row: str | dict[str, Any] | None

    def __init__(self, expression: Operand) -> None:
        self._notation, self._row = None, _native.ask("value", None, _notation(expression), "{}")[0]

    def _keys(self) -> dict[str, Any]:
        row = self._row or _native.ask("value", None, self._as_position(), "{}")[0]
        keys: dict[str, Any] = json.loads(row) if isinstance(row, str) else row
        self._row = keys
        return keys

    def _known(self) -> str:
        if self._notation is None:
            self._notation = self._keys().get("value")
        if self._notation is None:
            why = f"the {self.stopped} limit was reached" if self.stopped else "it is a comparison"
            raise _native.Error(f"there is no value: {why}")
        return self._notation

    def _as_position(self) -> str:
        return json.dumps({"value": self._known()})

    @property
    def thermograph(self) -> "Thermograph | None":
        """Its thermograph, unless a limit left that unknown."""
        return Thermograph(self) if self._keys().get("thermograph") else None

    def confused_with(self, other: Operand) -> bool:
        """Whether neither is at least the other, so that the first player wins their difference."""
        return self._sign(other) is None

    def _sign(self, other: Operand) -> int | None:
        return _native.compare(self._known(), _notation(other))

    def __add__(self, other: Operand) -> "Value":
        return canonical(_native.combine(self._known(), _notation(other), False))

    __radd__ = __add__

    def __sub__(self, other: Operand) -> "Value":
        return canonical(_native.combine(self._known(), _notation(other), True))

    def __rsub__(self, other: Operand) -> "Value":
        return canonical(_native.combine(_notation(other), self._known(), True))

    def __neg__(self) -> "Value":
        return 0 - self

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._known() == other._known()
        if isinstance(other, Rational | float):
            return self._number() == other
        if not isinstance(other, str):
            return NotImplemented
        own = self._known()
        try:
            return _native.compare(own, other) == 0
        except _native.Error:
            return False

    def __lt__(self, other: Operand) -> bool:
        return self._sign(other) == -1

    def __le__(self, other: Operand) -> bool:
        return self._sign(other) in (-1, 0)

    def __gt__(self, other: Operand) -> bool:
        return self._sign(other) == 1

    def __ge__(self, other: Operand) -> bool:
        return self._sign(other) in (0, 1)

    def __bool__(self) -> bool:
        return self._known() != "0"

    def _number(self) -> Fraction | None:
        text = self._known()
        return Fraction(text) if text.lstrip("-").replace("/", "").isdigit() else None

    def __hash__(self) -> int:
        number = self._number()
        return hash(self._known() if number is None else number)

    def __repr__(self) -> str:
        return self._notation or self._keys().get("value") or f"Value({self._keys()!r})"


def _notation(operand: Operand) -> str:
    if not isinstance(operand, Value | Rational | str):
        raise TypeError(f"a value does not mix with a {type(operand).__name__}")
    return operand._known() if isinstance(operand, Value) else str(operand)


def canonical(notation: str | None, row: str | None = None) -> Value:
    """The value that pspace has written so, or whose row this is."""
    value = Value.__new__(Value)
    value._notation, value._row = notation, row
    return value


class Thermograph(Drawable):
    """A thermograph. `left` and `right` list each wall's corners as (value, temperature)."""

    def __init__(self, value: Value) -> None:
        self.value = value
        walls = value._keys()["thermograph"]
        self.left, self.right = (
            [(Fraction(at), Fraction(heat)) for at, heat in walls[side]]
            for side in ("left", "right")
        )

    def _render(self, drawing: dict[str, Any], options: str) -> bytes:
        drawing = {**drawing, "thermograph": True}
        return _native.draw(self.value._as_position(), json.dumps(drawing), options)

    def __repr__(self) -> str:
        return f"Thermograph({self.value!r})"
