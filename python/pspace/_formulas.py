"""PySAT formulas as text that pspace reads."""

import json
import re
from collections.abc import Iterable
from numbers import Integral
from typing import Any

from ._native import Error


def to_text(formula: Any, variables: int | None) -> str:
    """Variable k of a CNF, or `Atom(k)`, is x(k-1), as in DIMACS."""
    kind = type(formula).__name__
    if kind.startswith("WCNF") or getattr(formula, "atmosts", None):
        raise Error("weights and cardinality constraints have no meaning here; give a plain CNF")
    if not kind.startswith("CNF"):
        named = {isinstance(atom.object, Integral) for atom in formula.atoms()}
        if len(named) > 1:
            raise Error("the atoms mix numbers and names, which leaves their order open")
        return _infix(formula)
    count = max([formula.nv, variables or 0, *(abs(k) for row in formula.clauses for k in row)])
    return json.dumps({"variables": count, "formula": _infix(formula)})


def _joined(operator: str, operands: Iterable[str]) -> str:
    return f"({f' {operator} '.join(operands) or ('true' if operator == '&' else 'false')})"


def _literal(number: int) -> str:
    return f"{'!' if number < 0 else ''}x{abs(number) - 1}"


def _atom(name: Any) -> str:
    if isinstance(name, bool):
        return str(name).lower()
    if isinstance(name, Integral):
        return _literal(int(name))
    if re.fullmatch(r"[^\W\d]\w*", str(name)) and str(name).lower() not in _RESERVED:
        return str(name)
    raise Error(f"the atom {name!r} needs a number, or a name of letters and digits")


_RESERVED = {"true", "false", "and", "or", "not"}


def _infix(formula: Any) -> str:
    match type(formula).__name__:
        case "CNF" | "CNFPlus":
            return _joined("&", (_joined("|", map(_literal, row)) for row in formula.clauses))
        case "Atom":
            return _atom(formula.object)
        case "Neg":
            return f"!({_infix(formula.subformula)})"
        case "And" | "Or" as kind:
            return _joined("&" if kind == "And" else "|", map(_infix, formula.subformulas))
        case "Implies":
            return f"({_infix(formula.left)} -> {_infix(formula.right)})"
        case kind:
            # Each way to spell one out gives another game, where a player avoids a false formula.
            raise Error(f"write {kind} with And, Or and Neg")
