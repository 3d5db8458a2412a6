r"""Numbers that remember the formula that made them.

Each formula is written once, as arithmetic on Terms. On arrays, that scores a whole text. On a
single cell, the same arithmetic also writes itself out in LaTeX, so an explanation cannot drift
from the model.

>>> p = (named("c", 3, "a count") + 1) / named("V", 8, "the vocabulary's size")
>>> print(p.symbols, "=", p.numbers, "=", p.value)
\frac{c + 1}{V} = \frac{3 + 1}{8} = 0.5
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

_SUM, _PRODUCT, _ATOM = range(3)  # how tightly a formula holds together
_SIGNS = {
    r"\left": "",
    r"\right": "",
    r"\mid": "|",
    r"\cdot": "×",
    r"\ldots": "…",
    r"\infty": "∞",
    r"\alpha": "α",
    r"\lambda": "λ",
    r"\Sigma": "Σ",
    r"\sum": "Σ",
    "^*": "*",
}


@dataclass(frozen=True)
class Part:
    """One line of a sum that is too long to be written as a formula."""

    label: str  # plain text, which may hold a user's words
    numbers: str  # LaTeX
    value: float

    @classmethod
    def of(cls, label: str, amount: Operand) -> Part:
        return cls(label, _term(amount).numbers, _term(amount).item())

    @property
    def latex(self) -> str:
        return " = ".join(dict.fromkeys([self.numbers, latex_number(self.value)]))


Itemize = Callable[[], Iterable[Part]]


@dataclass(frozen=True)
class Definition:
    """What a symbol stands for, and the formula or sum that gave its value, if there was one."""

    symbol: str
    number: str
    meaning: str
    working: str = ""
    itemize: Itemize = field(default=list, compare=False, repr=False)

    @property
    def latex(self) -> str:
        return " = ".join(filter(None, [self.symbol, self.working, self.number]))

    @property
    def parts(self) -> list[Part]:
        """The lines that add up to the value. They are worked out only when asked for."""
        return list(self.itemize())


@dataclass(frozen=True, eq=False)
class Term:
    value: Any  # a number, or an array of them
    symbols: str
    numbers: str  # the formula with its values filled in; meaningless for an array
    definitions: tuple[Definition, ...] = ()
    binding: int = _ATOM

    __array_ufunc__ = None  # so that numpy leaves `np.float64(0.4) * term` to the Term

    def called(self, symbol: str, meaning: str, parts: Itemize = list) -> Term:
        """The same value under a short name, with this formula as its working."""
        number = latex_number(self.value)
        working = "" if self.symbols == self.numbers else f"{self.symbols} = {self.numbers}"
        definition = Definition(symbol, number, meaning, working, parts)
        return Term(self.value, symbol, number, (definition, *self.definitions))

    def item(self) -> float:
        """The value for a single cell."""
        return float(np.asarray(self.value).item())

    def __add__(self, other: Operand) -> Term:
        return _combine(np.add, "{} + {}", self, other, _SUM)

    def __sub__(self, other: Operand) -> Term:
        return _combine(np.subtract, "{} - {}", self, _bracketed(other, _PRODUCT), _SUM)

    def __mul__(self, other: Operand) -> Term:
        left, right = _bracketed(self, _PRODUCT), _bracketed(other, _PRODUCT)
        return _combine(np.multiply, r"{} \cdot {}", left, right, _PRODUCT)

    def __truediv__(self, other: Operand) -> Term:
        return _combine(np.divide, r"\frac{{{}}}{{{}}}", self, other, _PRODUCT)

    def __pow__(self, other: Operand) -> Term:
        base = _bracketed(self, _ATOM)
        if base.numbers.startswith("-") or r"\times" in base.numbers:
            base = replace(base, numbers=_in_brackets(base.numbers))
        return _combine(np.power, "{}^{{{}}}", base, other, _PRODUCT)

    def __radd__(self, other: float) -> Term:
        return _term(other) + self

    def __rsub__(self, other: float) -> Term:
        return _term(other) - self

    def __rmul__(self, other: float) -> Term:
        return _term(other) * self

    def __rtruediv__(self, other: float) -> Term:
        return _term(other) / self

    def __rpow__(self, other: float) -> Term:
        return _term(other) ** self

    def __neg__(self) -> Term:
        return _apply(np.negative, "-{}", _bracketed(self, _PRODUCT), _SUM)


Operand = Term | float


def named(symbol: str, value: Any, meaning: str, parts: Itemize = list) -> Term:
    return _term(value).called(symbol, meaning, parts)


def constant(value: Any) -> Term:
    """A number that stands for itself."""
    return _term(value)


def logarithm(operand: Operand, base: int = 2) -> Term:
    layout = rf"\log_{{{{{base}}}}} {{}}"
    return _apply(
        lambda x: np.log(x) / np.log(base), layout, _bracketed(operand, _PRODUCT), _PRODUCT
    )


def maximum(left: Operand, right: Operand) -> Term:
    return _combine(np.maximum, r"\max({},\ {})", left, right, _ATOM)


def minimum(left: Operand, right: Operand) -> Term:
    return _combine(np.minimum, r"\min({},\ {})", left, right, _ATOM)


def where(condition: Any, then: Operand, otherwise: Operand) -> Term:
    """A formula with two cases. For a single cell, only the case that applies is written out."""
    if np.size(condition) == 1:
        return _term(then if np.all(condition) else otherwise)
    return _term(np.where(condition, _term(then).value, _term(otherwise).value))


def latex_number(value: Any) -> str:
    r"""Whole numbers exactly, and others to five figures.

    >>> print(latex_number(12000.0), latex_number(2 / 3), latex_number(1 / 80000))
    12000 0.66667 1.25{\times}10^{-5}
    """
    if np.size(value) != 1:
        return ""
    number = float(np.asarray(value).item())
    if not np.isfinite(number):
        return r"\text{undefined}" if np.isnan(number) else "-" * (number < 0) + r"\infty"
    if number.is_integer():
        return str(int(number))
    digits, _, exponent = f"{number:.5g}".partition("e")
    return digits + (rf"{{\times}}10^{{{int(exponent)}}}" if exponent else "")


def plain(latex: str) -> str:
    r"""A formula as a terminal can show it.

    >>> plain(r"P(w \mid h) = \frac{c(hw) + k}{c(h) + k \cdot V} = \frac{1}{2} \cdot \lambda_{1}")
    'P(w | h) = (c(hw) + k) / (c(h) + k × V) = 1 / 2 × λ_1'
    """
    text = re.sub(r"\{\\times\}10\^\{(-?\d+)\}", r"e\1", latex)
    text = re.sub(r"\\tilde\{(\w)\}", "\\1\N{COMBINING TILDE}", text)
    text = re.sub(r"\\(?:text|mathrm|operatorname)\{([^{}]*)\}", r"\1", text)
    for command, sign in _SIGNS.items():
        text = text.replace(command, sign)
    text = re.sub(r"(?<=[_^])\{([^{}]*)\}", lambda m: _grouped(m[1], r"[-+ ]"), text)
    fraction = re.compile(r"\\frac\{([^{}]*)\}\{([^{}]*)\}")
    while fraction.search(text):  # the innermost first
        text = fraction.sub(lambda m: f"{_grouped(m[1])} / {_grouped(m[2])}", text)
    return text.replace("{", "(").replace("}", ")").replace("\\", "")


def _grouped(text: str, signs: str = r" [-+×/] ") -> str:
    return f"({text})" if re.search(signs, text) else text


def _term(operand: Any) -> Term:
    if isinstance(operand, Term):
        return operand
    number = latex_number(operand)
    return Term(operand, number, number)


def _bracketed(operand: Operand, binding: int) -> Term:
    term = _term(operand)
    if term.binding >= binding:
        return term
    return Term(
        term.value, _in_brackets(term.symbols), _in_brackets(term.numbers), term.definitions
    )


def _in_brackets(latex: str) -> str:
    return rf"\left({latex}\right)"


def _apply(operation: Any, layout: str, operand: Operand, binding: int) -> Term:
    term = _term(operand)
    with np.errstate(divide="ignore", invalid="ignore"):
        value = operation(term.value)
    symbols, numbers = layout.format(term.symbols), layout.format(term.numbers)
    return Term(value, symbols, numbers, term.definitions, binding)


def _combine(operation: Any, layout: str, left: Operand, right: Operand, binding: int) -> Term:
    left, right = _term(left), _term(right)
    # Both cases of a `where` are computed, and the one that doesn't apply may divide by zero.
    with np.errstate(divide="ignore", invalid="ignore"):
        value = operation(left.value, right.value)
    symbols = layout.format(left.symbols, right.symbols)
    is_signed = right.numbers.startswith("-") and layout.endswith(" {}")  # as in a − (−b)
    numbers = layout.format(
        left.numbers, _in_brackets(right.numbers) if is_signed else right.numbers
    )
    return Term(value, symbols, numbers, left.definitions + right.definitions, binding)
