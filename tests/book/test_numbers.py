"""Every number in the book agrees with exact arithmetic, and none can change unnoticed."""

import ast
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from autograder.exercises import EXERCISES
from autograder.keys import book_answer
from autograder.sections import SECTIONS
from tests.book.numerals import COMMENT, NUMERAL, passages, written

BOOK = Path(__file__).parents[2] / "book"
PAGES = {path.stem: path.read_text(encoding="utf-8") for path in sorted(BOOK.glob("*.md"))}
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


@each_page
def test_changing_any_one_number_is_caught(name):
    for passage in passages_of(name):
        for match in NUMERAL.finditer(passage.text):
            numeral = match[0]
            next_digit = numeral[:-1] + str((int(numeral[-1]) + 1) % 10)
            for altered in (next_digit, numeral + "7"):
                text = passage.text[: match.start()] + altered + passage.text[match.end() :]
                assert not replace(passage, text=text).agrees(), (passage.line, numeral, altered)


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


def test_every_typed_answer_is_in_the_key():
    boxes = re.findall(r"\{numeric\} (\S+) (\S+)", "".join(PAGES.values()))
    assert boxes
    for row, column in boxes:
        assert book_answer(row, column).numbers


def test_each_coding_exercise_is_practised_once():
    practised = re.findall(r"\{practice\} (\S+)", "".join(PAGES.values()))
    coding = [name for name, exercise in EXERCISES.items() if not exercise.by_hand]
    assert sorted(practised) == sorted(coding)


def test_sections_that_feedback_names_are_in_their_chapters():
    for section in SECTIONS.values():
        assert f"# {section.chapter}\n" in PAGES[section.page]
        assert f"({section.label})=\n## {section.title}\n" in PAGES[section.page]
