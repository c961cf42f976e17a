"""Keyword arguments. Each is the command line's option of the same name."""

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

if TYPE_CHECKING:
    from ._value import Value

Path: TypeAlias = str | PathLike[str]


class Reading(TypedDict, total=False):
    first: str | None
    after: str | Sequence[str] | None
    impartial: bool
    plus: "str | int | Fraction | Value | None"
    format: str | None
    variables: int | None
    drop_loops: bool
    ignore_colours: bool


class Searching(TypedDict, total=False):
    threads: int | None
    time_limit: float | None
    memory: str | int | None
    without: str | Sequence[str]


class Solving(Reading, Searching, total=False):
    moves: bool
    misere: bool


class Certifying(Solving, total=False):
    certificate: Path | None


class Valuing(Reading, Searching, total=False):
    cool: str | int | Fraction | None
    heat: str | int | Fraction | None


class Counting(Reading, Searching, total=False):
    list: int | None


class Surveying(Solving, Valuing, Counting, total=False):
    where: str | Sequence[str]


class Constructing(Reading, total=False):
    via: str | Sequence[str]
    gadgets: Path | None
    cnf: bool
    planar: bool
    as_printed: bool
    hex: bool
    paper_gadgets: bool


class Reducing(Constructing, total=False):
    isolate: int | None


class Checking(Constructing, Searching, total=False):
    size: int
    random: int
    seed: int
    games: int | None


class Styling(TypedDict, total=False):
    snippet: bool
    mono: bool
    no_labels: bool


class Drawing(Styling, Searching, total=False):
    line: str | Sequence[str] | None
    solution: bool
    thermograph: bool
    sources: bool


_KINDS = (Surveying, Reducing, Checking, Drawing)
_SWITCHES = {key for kind in _KINDS for key, hint in kind.__annotations__.items() if hint is bool}
_LISTS = {"without", "via", "where"}
_MOVES = {"after", "line"}


def tidy(options: Mapping[str, Any], kind: Any) -> dict[str, Any]:
    """The options that are set, as switches, words and lists of words."""
    words: dict[str, Any] = {}
    for key, given in options.items():
        if key not in kind.__optional_keys__:
            known = ", ".join(sorted(kind.__optional_keys__))
            raise TypeError(f"unexpected keyword argument {key!r}; the options here are {known}")
        if key in _SWITCHES:
            words.update({key: True} if given else {})
        elif given is None:
            continue
        elif key in _LISTS:
            words[key] = [given] if isinstance(given, str) else [str(word) for word in given]
        elif key in _MOVES and not isinstance(given, str):
            words[key] = " ".join(map(str, given))
        elif key == "plus" and hasattr(given, "to_networkx"):
            raise TypeError('plus takes a value, or an expression such as "col(2x2)"')
        elif isinstance(given, float) and given.is_integer():
            words[key] = str(int(given))
        else:
            words[key] = str(given)
    return words


def encode(options: Mapping[str, Any], kind: Any) -> str:
    return json.dumps(tidy(options, kind)) if options else "{}"
