"""Numbers and points as people type them. Text is matched against patterns, never evaluated."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from autograder.errors import CentroidError
from autograder.keys.exact import root
from autograder.text import printable

MAX_CHARACTERS = 30_000
MAX_DIGITS = 30
MAX_EXPONENT = 30


@dataclass(frozen=True)
class Typed:
    """A number, and its count of decimal places if it was typed as a decimal."""

    value: Fraction
    places: int | None = None


_RESPELLINGS = [
    (r"[−–—‐‑‒]", "-"),
    (r"[⁄∕÷]", "/"),
    (r"\\[dt]?frac\{([\d.-]+)\}\{([\d.]+)\}", r" \1/\2"),
    (r"\\?sqrt ?[({]([\d./]+)[)}]|√ ?\(([\d./]+)\)", r"√{\1\2}"),
    (r"√ ?([\d.]+)", r"√{\1}"),
    (r"√\{([\d./]+)\}", r"√\1r"),  # No brackets are left in a number, so they all mark points.
    (r"\\left|\\right|[$\u200b-\u200f\ufeff]", ""),
    (r" ?([/+*]) ?", r"\1"),
    (r"(^|[(\[{,;] ?)- ", r"\1-"),
]
_UNSIGNED = r"(?:\d+(?:\.\d*)?|\.\d+)"
_RATIO = rf"{_UNSIGNED}(?:/{_UNSIGNED})?"
_DECIMAL = re.compile(rf"[+-]?({_UNSIGNED})(?:e([+-]?\d+))?")
_FRACTION = re.compile(rf"([+-]?)(?:(\d+) )?({_UNSIGNED})/(-?{_UNSIGNED})")
_ROOT = re.compile(
    rf"(?:({_RATIO})\+)?(?:({_RATIO})[* ]?)?√({_RATIO})r(?:/({_UNSIGNED}))?(?:\+({_RATIO}))?"
)
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:(?:,\d{3})+\.\d+|(?:,\d{3}){2,}|(?: \d{3})+(?:\.\d+)?)")
_DECIMAL_COMMA = re.compile(
    r"(?<![\d.])(?<!\d,)(\d{1,30}|[1-9]\d{0,2}(?:\.\d{3}){1,9}),(\d{1,30})(?![\d.]|,\d)"
)
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?:[ t][\d:. apm]+)?|\d{1,2}[-/. ]+[^\W\d]{3,9}\.?(?:[-/ ]\d+)?"
    r"|[^\W\d]{3,9}[-/. ]+\d{1,4}(?:, \d{4})?"
)
_MONTH = re.compile(
    "jan|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[iy]|ju[nli]|a[ug][go]|sep|o[ck]t|nov|d[eéi][cz]"
)
_GROUP = re.compile(r"\(([^][(){}]*)\)|\[([^][(){}]*)\]|\{([^][(){}]*)\}")
# Brackets around the whole list. Round ones around plain numbers make a point instead.
_LIST = re.compile(r"\[[^][]*\]|\{[^{}]*\}|[(\[{] ?[(\[{].*")


def one_line(text: str) -> str:
    """A user's text with no line breaks or control characters."""
    visible = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join("".join(visible).split())


def quoted(text: str) -> str:
    """A user's text, short and printable enough for a message."""
    text = printable(text[:200]).strip()
    return f'"{text}"' if len(text) <= 40 else f'"{text[:39]}…"'


def read_number(text: str) -> Typed:
    """One number: `5.33`, `16/3`, `5 1/3`, `1e-3` or `1 + √13`."""
    tidy = _tidy(text)
    if group := _GROUP.fullmatch(tidy):
        tidy = _inside(group)
    if _THOUSANDS.fullmatch(tidy):
        tidy = re.sub("[, ]", "", tidy)
    if re.fullmatch(r"-?[\d. ]+,\d+(?:e[+-]?\d+)?", tidy):
        raise ambiguous_comma(text)
    return _number(tidy, text)


def read_numbers(text: str) -> tuple[Typed, ...]:
    """A list of numbers, or the coordinates of one point, with or without brackets."""
    tidy = _tidy(text)
    if group := _GROUP.fullmatch(tidy):
        tidy = _inside(group)
    return _numbers(tidy, text)


def read_points(text: str) -> tuple[tuple[Typed, ...], ...]:
    """Points such as `(1,2), (3,2)`. A plain list, such as `2, 4, 7`, is points on a line."""
    tidy = re.sub(r"(?:^|(?<=[ ,;]))[a-z]\w? ?[=:]? ?(?=\()", "", _tidy(text))  # A = (1, 2)
    if _LIST.fullmatch(tidy) and tidy[0] + tidy[-1] in ("()", "[]", "{}"):
        tidy = tidy[1:-1]
    if groups := [_inside(group) for group in _GROUP.finditer(tidy)]:
        if re.sub(r"and|[ ,;]", "", _GROUP.sub("", tidy)):
            raise CentroidError(
                f"{quoted(text)} has something outside its pairs of brackets. "
                "Write points as (1, 2), (3, 2)."
            )
        return tuple(_numbers(group, text) for group in groups)
    if ";" in tidy and not re.search(r"\d,\d|\d \d+/", tidy):
        return tuple(_numbers(row, text) for row in tidy.strip("; ").split(";"))
    return tuple((number,) for number in _numbers(tidy, text))


def with_decimal_points(text: str) -> str:
    """`12,67` as `12.67` and `1.234,5` as `1234.5`. A list such as `1,2,3` stays as it is."""
    return _DECIMAL_COMMA.sub(lambda found: f"{found[1].replace('.', '')}.{found[2]}", text)


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise CentroidError(f"a value has over {MAX_CHARACTERS:,} characters. Use fewer points.")


def _tidy(text: str) -> str:
    check_length(text)
    if re.search(rf"\d{{{MAX_DIGITS + 1}}}", text):
        raise _too_long(text)
    if re.search("[⁰¹²³⁴-⁹]", text):  # Normalizing would turn 3² into 32.
        raise CentroidError(f"{quoted(text)} has a power in it. Write out its value.")
    text = re.sub("(?=[¼-¾⅐-⅞])", " ", text)  # Likewise 5½ into 51/2.
    lines = "\n".join(line.strip() for line in text.strip().splitlines())
    text = re.sub(r"(?<=\d)\n+", "; ", lines)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    text = text.lstrip("=≈~'’ ").strip('"“” ')
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    return " ".join(text.split())


def _inside(group: re.Match[str]) -> str:
    return group[0][1:-1].strip()


def _numbers(tidy: str, text: str) -> tuple[Typed, ...]:
    _refuse_date(tidy, text)
    tidy = re.sub(r",? and ", ", ", tidy).strip(",; ")
    # A comma between two digits separates numbers only if nothing else in the list does.
    if re.search(r"\d,\d", tidy) and re.search(r"[; ]|,0\d", tidy):
        raise ambiguous_comma(text)
    if re.search("[,;]", tidy):
        items = re.split("[,;]", tidy)
    elif re.search(r"(?:^| )-?\d+ \d+/", tidy):
        raise CentroidError(
            f"{quoted(text)} could hold a mixed number, or a whole number and then a fraction. "
            "Put commas between the numbers."
        )
    else:
        items = tidy.split(" ")
    return tuple(_number(item.strip(), text) for item in items)


def _number(item: str, text: str) -> Typed:
    if decimal := _DECIMAL.fullmatch(item):
        exponent = int(decimal[2] or 0)
        if abs(exponent) > MAX_EXPONENT or len(decimal[1].replace(".", "")) > MAX_DIGITS:
            raise _too_long(text)
        return Typed(Fraction(item), max(0, len(decimal[1].partition(".")[2]) - exponent))
    try:
        if fraction := _FRACTION.fullmatch(item):
            sign, whole, top, bottom = fraction.groups()
            value = int(whole or 0) + Fraction(top) / Fraction(bottom)
            return Typed(-value if sign == "-" else value)
        if surd := _ROOT.fullmatch(item):
            before, factor, square, divisor, after = surd.groups()
            scale = _ratio(factor or "1") / _ratio(divisor or "1")
            plus = _ratio(before or "0") + _ratio(after or "0")
            return Typed(root(scale**2 * _ratio(square), plus))
    except ZeroDivisionError:
        raise CentroidError(f"{quoted(text)} divides by zero. Correct the fraction.") from None
    _refuse_date(item, text)
    raise CentroidError(
        f"{quoted(text)} cannot be read. Write numbers as 5.33 or 16/3, and a point as (1, 2)."
    )


def _ratio(text: str) -> Fraction:
    top, _, bottom = text.partition("/")
    return Fraction(top) / Fraction(bottom or 1)


def _refuse_date(item: str, text: str) -> None:
    if (date := _DATE.fullmatch(item)) and (date[1] or _MONTH.search(item)):
        raise CentroidError(
            f"{quoted(text)} is a date, which is what a spreadsheet makes of a fraction such as "
            "16/3. Format the cell as text and type the value again."
        )


def ambiguous_comma(text: str) -> CentroidError:
    return CentroidError(
        f"{quoted(text)} is ambiguous: a comma in it could be a decimal comma, or separate "
        "thousands or numbers. Write a decimal as 2.5, a list as 1, 2, 3 and a point as (1, 2)."
    )


def _too_long(text: str) -> CentroidError:
    return CentroidError(
        f"{quoted(text)} has a number with over {MAX_DIGITS} digits or an exponent beyond "
        f"±{MAX_EXPONENT}. Round or rescale it."
    )
