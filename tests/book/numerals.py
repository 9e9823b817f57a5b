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

from book.figures import data
from tests.book import arithmetic

COMMENT = re.compile(r"^% (given|check|assert) (.*)$", re.MULTILINE)
CHECKS = re.compile(r"(?:^% (?:given|assert) .*\n)*^% check .*\n(?:% .*\n)*", re.MULTILINE)
# A minus sign belongs to the number that it touches. Subtraction is written with spaces.
NUMERAL = re.compile(r"-?(?<![A-Za-z\d])\d+(?:\.\d+)?")
EXEMPT = re.compile(
    r"""
      \A---\n(?s:.*?)\n---\n                 # front matter
    | ^```\{code-cell\}(?s:.*?)^```$         # code, whose results the build computes
    | ^%\ .*                                 # the comments themselves
    | ^\ *\d+\.(?=\ )                        # the marker of a numbered list
    | (?<=_)\d                               # a subscript that names a variable
    | (?<=`)[^`\n]*(?:\[0\]|axis=\d)[^`\n]*  # an index or an axis in a scrap of code
    """,
    re.MULTILINE | re.VERBOSE,
)
# A square, the start of a sum, and one more or fewer than a count. With any other digit these no
# longer match, and the digit becomes a number that needs a check.
NOTATION = re.compile(
    r"(?:\^2|(?<=[ij])=1|(?<=\b[nM] [+-]) 1|(?<=\\frac\{)1(?=\}\{[nW]\}))(?![.]?\d)"
)


@dataclass(frozen=True)
class Passage:
    text: str
    line: int
    computed: list[Fraction]

    def agrees(self):
        return written(self.text) == self.computed


def blank(pattern, text):
    """Keeps every other character in its place."""
    return pattern.sub(lambda match: re.sub(r".", " ", match[0]), text)


def written(text):
    return [Fraction(numeral) for numeral in NUMERAL.findall(blank(NOTATION, text))]


def flatten(value):
    if isinstance(value, Rational):
        return [Fraction(value)]
    if isinstance(value, float | str):
        raise TypeError(f"{value!r} is not an exact number")
    return [number for part in value for number in flatten(part)]


def passages(page):
    """The page, cut after each run of checks, with what is exempt blanked out."""
    names = vars(arithmetic) | vars(data) | {"math": math, "sys": sys}
    text = blank(EXEMPT, page)
    start = 0
    for end in [*(match.end() for match in CHECKS.finditer(page)), len(page)]:
        computed = []
        for kind, source in COMMENT.findall(page[start:end]):
            if kind == "check":
                computed += flatten(eval(source, names))
            else:
                exec(source if kind == "given" else f"assert {source}, {source!r}", names)
        yield Passage(text[start:end], page.count("\n", 0, end), computed)
        start = end
