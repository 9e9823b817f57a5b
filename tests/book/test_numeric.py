import random
import re
from decimal import Decimal
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from autograder.keys import book_answer
from autograder.practice.rounding import is_right
from tests.book.serving import PAGES, ROOT, page_with

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def judge(browser):
    page = browser.new_page()
    page.add_script_tag(path=ROOT / "book/_static/practice/answers.js")

    def judge(*pairs):
        script = (
            "(pairs) => pairs.map(([text, numbers]) => Answers.judge(text, {numbers, slips: []}))"
        )
        return [reply["outcome"] for reply in page.evaluate(script, [list(p) for p in pairs])]

    return judge


@pytest.mark.parametrize(
    ("numbers", "outcome", "texts"),
    [
        (
            ["16/3"],
            "right",
            ["16/3", " 32 / 6 ", "5.33", "5.3333", "+5.33", "5 1/3", "5⅓", "(16/3)"],
        ),
        (["16/3"], "wrong", ["5.3", "5.330", "5.34", "5", "533/100", "-16/3"]),
        (
            ["16/3"],
            "unread",
            ["", "five", "5,33", "16/0", "16/3/1", "5.3.3", ".", "1+1", "9" * 999],
        ),
        (["-1/2"], "right", ["−0.5", "–1/2", "-.5", "- 1/2", "−½"]),
        (["5/2", "3/1"], "right", ["(2.5, 3)", "2.5,3", "[5/2; 3.]", "2.5 3", "（2.5，3）"]),
        (["5/2", "3/1"], "wrong", ["(3, 2.5)"]),
        (["5/2", "3/1"], "unread", ["2.5", "(2,5, 3)"]),
        (["2/1", "1/2"], "right", ["2, 1/2", "2; ½"]),
    ],
)
def test_answers_as_people_type_them(judge, numbers, outcome, texts):
    outcomes = judge(*((text, numbers) for text in texts))
    assert dict(zip(texts, outcomes, strict=True)) == dict.fromkeys(texts, outcome)


def test_rounding_follows_the_graders_rule(judge):
    rng = random.Random(0)
    pairs, expected = [], []
    for _ in range(2000):
        exact = Fraction(rng.randint(-999, 999), rng.choice([1, 3, 7, 8, 40, 200]))
        places = rng.choice([0, 1, 2, 2, 3, 4, 15, 17])
        typed = Decimal(round(exact * 10**places) + rng.choice([-1, 0, 0, 1])).scaleb(-places)
        pairs.append((f"{typed:f}", [f"{exact.numerator}/{exact.denominator}"]))
        expected.append("right" if is_right(Fraction(typed), exact, places) else "wrong")
    assert judge(*pairs) == expected


def test_every_box_accepts_its_answer_and_names_each_slip(visitor, site):
    answer_all = """(box, texts) => texts.map((text) => {
      box.querySelector("input").value = text;
      box.querySelector("button").click();
      return box.querySelector(".reply").textContent;
    })"""
    paths = [path for path in PAGES if "data-numeric=" in (site / path).read_text("utf-8")]
    assert paths
    for path in paths:
        for box in visitor.open(path).locator("[data-numeric]").all():
            answer = book_answer(*box.get_attribute("data-numeric").split())
            values = [answer.numbers, *(slip.numbers for slip in answer.slips)]
            typed = [", ".join(f"{float(number):.6f}" for number in value) for value in values]
            expected = ["✓ Right.", *(f"✗ {slip.hint}" for slip in answer.slips)]
            assert box.evaluate(answer_all, typed) == expected


def test_a_reader_answers_wrongly_then_rightly_without_python(visitor, site):
    page = visitor.open(page_with(site, 'data-numeric="thirds center"'))
    box = page.locator('[data-numeric="thirds center"]')
    for typed, reply in [("16", re.compile("✗ .*divide", re.I)), ("16/3", "✓ Right.")]:
        box.get_by_role("textbox", name="What is the best center?").fill(typed)
        page.keyboard.press("Enter")
        expect(box.get_by_role("status")).to_have_text(reply)
    assert not any("pyodide" in url for url in visitor.requests)
