"""Every number in the book agrees with exact arithmetic, and none can change unnoticed."""

import ast
import re
from dataclasses import replace
from functools import cache

import pytest

from tests.book.numerals import COMMENT, EXEMPT, PAGES, passages, written

each_page = pytest.mark.parametrize("name", PAGES)


@cache
def passages_of(name):
    return list(passages(PAGES[name]))


def shown(numbers):
    return [str(number) for number in numbers]


@each_page
def test_numbers_agree_with_exact_arithmetic(name):
    for passage in passages_of(name):
        where = f"book/{name}.md, in the passage that ends at line {passage.line}"
        assert shown(written(passage.text)) == shown(passage.computed), where


def numbers_in(text):
    """Found with a plainer pattern than the checker's, so that a gap in that one shows."""
    skipped = [match.span() for match in EXEMPT.finditer(text)]
    # A license and a kernel have a digit in their names.
    for match in re.finditer(r"(?<!CC)(?<!python)\d+(\.\d+)?", text):
        if not any(start <= match.start() < end for start, end in skipped):
            yield match


@each_page
def test_changing_any_one_number_is_caught(name):
    for passage in passages_of(name):
        assert passage.agrees()
        for match in numbers_in(passage.text):
            number = match[0]
            for altered in (number[:-1] + str((int(number[-1]) + 1) % 10), number + "7"):
                text = passage.text[: match.start()] + altered + passage.text[match.end() :]
                assert not replace(passage, text=text).agrees(), (passage.line, number, altered)


@pytest.mark.parametrize(
    "place",
    [
        "The mean is {}.",
        "So $\\bar x = {}$.",
        "$$\n\\frac{{{}}}{{n}}\n$$",
        "| Mean |\n|---|\n| {} |",
        "```{{figure}} drawn://mean/balance\n:alt: It balances at {}.\n```",
        "```{{figure}} drawn://mean/balance\n\nIt balances at {}.\n```",
        "1. Divide to get {}.",
        "It returns `{}`.",
    ],
)
@pytest.mark.parametrize("number", ["6", "7", "-6", "6.1", "six"])
def test_only_the_right_number_passes_wherever_it_is_written(place, number):
    page = place.format(number) + "\n\n% check mean(exact([2, 4, 7, 11]))\n"
    assert all(passage.agrees() for passage in passages(page)) == (number == "6")


def test_a_number_with_no_check_fails():
    assert not all(passage.agrees() for passage in passages("The mean is 6.\n"))


@each_page
def test_no_check_merely_repeats_a_number(name):
    for kind, source in COMMENT.findall(PAGES[name]):
        if kind == "check":
            listed = ast.parse(f"[{source}]", mode="eval").body.elts
            assert not any(isinstance(item, ast.Constant) for item in listed), source
