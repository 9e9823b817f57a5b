"""Exact values written out, as plain text or as TeX."""

from fractions import Fraction
from typing import TypeAlias

from autograder.keys.exact import Root

# A number, a point, or a list of points.
Value: TypeAlias = Fraction | tuple["Value", ...]

MAX_PLACES = 6


def flat(value: Value) -> tuple[Fraction, ...]:
    if isinstance(value, tuple):
        return tuple(number for part in value for number in flat(part))
    return (value,)


def rounded(number: Fraction, places: int) -> Fraction:
    """Rounds as on paper, with a half going away from zero."""
    size = Fraction(int(abs(number) * 10**places + Fraction(1, 2)), 10**places)
    return size if number >= 0 else -size


def decimal(number: Fraction, places: int) -> str:
    whole, part = divmod(int(abs(rounded(number, places)) * 10**places), 10**places)
    return f"{'-' if number < 0 else ''}{whole}" + (f".{part:0{places}}" if places else "")


def is_short(number: Fraction) -> bool:
    """Whether it is a decimal with few enough places to write in full."""
    return 10**MAX_PLACES % number.denominator == 0


def write(value: Value, tex: bool = False) -> str:
    """`2.5`, `16/3`, `1 + √13`, `(2.5, 3)` or `(1, 2), (3, 4)`."""
    if isinstance(value, tuple):
        parts = ", ".join(write(part, tex) for part in value)
        if len(value) == 1 or isinstance(value[0], tuple):
            return parts
        return rf"\left({parts}\right)" if tex and "frac" in parts else f"({parts})"
    if isinstance(value, Root):
        square = write(value.square, tex)
        radical = (
            rf"\sqrt{{{square}}}" if tex else f"√({square})" if "/" in square else f"√{square}"
        )
        return f"{radical} + {write(value.plus, tex)}" if value.plus else radical
    if is_short(value):
        return decimal(value, MAX_PLACES).rstrip("0").rstrip(".")
    if tex:
        return rf"{'-' if value < 0 else ''}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    return str(value)


def write_list(numbers: tuple[Fraction, ...] | tuple[int, ...]) -> str:
    return ", ".join(write(Fraction(number)) for number in numbers)


def with_decimal(value: Value, tex: bool = False) -> str:
    """The exact form, then two decimal places if the exact form is no decimal: `16/3 ≈ 5.33`."""
    if all(map(is_short, flat(value))):
        return write(value, tex)
    about = r"\approx" if tex else "≈"
    return f"{write(value, tex)} {about} {_approximately(value)}"


def _approximately(value: Value) -> str:
    if not isinstance(value, tuple):
        if is_short(value):
            return write(value)
        # A small number gets as many places as it needs to show two digits.
        return decimal(value, max(2, len(str(int(1 / abs(value)))) + 1))
    parts = ", ".join(map(_approximately, value))
    return parts if len(value) == 1 or isinstance(value[0], tuple) else f"({parts})"
