"""A number as a student wrote it, and so how exact it claims to be."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from lmcore.errors import LabError
from lmcore.ngram.settings import read_number

FLOATING_POINT = 1e-9  # the relative error that arithmetic alone can leave


@dataclass(frozen=True)
class Answer:
    value: float
    unit: float = 0  # of its last digit; 0 for a fraction, which is exact
    digits: float = math.inf  # significant ones

    @classmethod
    def read(cls, typed: str | float | Fraction) -> "Answer":
        """
        >>> Answer.read("0.210"), Answer.read("3/4")
        (Answer(value=0.21, unit=0.001, digits=3), Answer(value=0.75, unit=0, digits=inf))
        """
        text = _without_commas(str(typed).strip())
        if text.lower() in ("inf", "infinity", "infinite", "∞"):
            return cls(math.inf)
        number, scale = text.removesuffix("%"), 100 if text.endswith("%") else 1
        value = read_number(number) / scale
        if "/" in number or not value or number == "1":
            return cls(value)
        _, digits, exponent = Decimal(number).as_tuple()
        return cls(value, 10.0 ** min(int(exponent), 300) / scale, len(digits))

    def equals(self, value: float) -> bool:
        return math.isclose(value, self.value, rel_tol=FLOATING_POINT)

    def is_within(self, units: float, value: float) -> bool:
        """Whether `value` is no further off than this many units of the last digit."""
        margin = units * self.unit * (1 + FLOATING_POINT)
        return self.equals(value) or abs(value - self.value) <= margin

    def rounds(self, value: float) -> bool:
        return self.is_within(0.5, value)

    def truncates(self, value: float) -> bool:
        return 0 <= value - self.value < self.unit * (1 - FLOATING_POINT)


def _without_commas(text: str) -> str:
    """A comma may part thousands, or be a decimal point."""
    if not re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        return text.replace(",", ".")
    if text.count(",") == 1 and "." not in text:
        whole, point = text.replace(",", ""), text.replace(",", ".")
        raise LabError(f"{text} could be {whole} or {point}. Type one of those.")
    return text.replace(",", "")
