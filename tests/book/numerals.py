"""Pairs the numbers written in a page with the arithmetic that should give them.

Three kinds of MyST comment, which readers never see, hold Python:

    % given x = exact([2, 4, 7, 11])
    The scores add up to $24$, so their mean is $6$.
    % check sum(x), mean(x)
    % assert mean(x) not in x

A `check` lists, in order, every number written since the previous run of comments that had one.
A number with no check fails, and so does a check with no number.
"""

import math
import re
import sys
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational
from pathlib import Path

from book.figures import data
from tests.book import arithmetic

BOOK = Path(__file__).parents[2] / "book"
PAGES = {path.stem: path.read_text(encoding="utf-8") for path in sorted(BOOK.glob("*.md"))}

COMMENT = re.compile(r"^% (given|check|assert) (.*)$", re.MULTILINE)
CHECKS = re.compile(r"(?:^% (?:given|assert) .*\n)*^% check .*\n(?:% .*\n)*", re.MULTILINE)
# A minus sign belongs to the number that it touches. Subtraction is written with spaces.
NUMERAL = re.compile(r"-?(?<![A-Za-z\d])\d+(?:\.\d+)?")
EXEMPT = re.compile(
    r"""
      ^```\{code-cell\}(?s:.*?)^```$  # code, whose results the build computes
    | ^%\ .*                          # the comments themselves
    | ^\d+\.(?=\ )                    # the marker of a numbered list
    """,
    re.MULTILINE | re.VERBOSE,
)
# With any other digit these no longer match, and the digit becomes a number that needs a check.
NOTATION = re.compile(
    r"""(?:
      \^2                             # a square
    | _1 | \{[ij]=1                   # the first of a list
    | \b[nM]\ [+-]\ 1                 # one more or fewer than a count
    | \\frac\{1(?=\}\{[nW]\})         # division by a count
    )(?!\.?\d)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Passage:
    text: str
    line: int
    computed: list[Fraction]

    def agrees(self):
        return written(self.text) == self.computed


def written(text):
    prose = NOTATION.sub(" ", EXEMPT.sub(" ", text))
    return [Fraction(numeral) for numeral in NUMERAL.findall(prose)]


def flatten(value):
    if isinstance(value, Rational):
        return [Fraction(value)]
    if isinstance(value, float | str):
        raise TypeError(f"{value!r} is not an exact number")
    return [number for part in value for number in flatten(part)]


def passages(page):
    """The page, cut after each run of checks."""
    names = vars(arithmetic) | vars(data) | {"math": math, "sys": sys}
    start = 0
    for end in [*(match.end() for match in CHECKS.finditer(page)), len(page)]:
        computed = []
        for kind, source in COMMENT.findall(page[start:end]):
            if kind == "check":
                computed += flatten(eval(source, names))
            else:
                exec(source if kind == "given" else f"assert {source}, {source!r}", names)
        yield Passage(page[start:end], page.count("\n", 0, end), computed)
        start = end
