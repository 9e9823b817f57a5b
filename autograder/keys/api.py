import csv
from pathlib import Path

from autograder.keys.answers import Answer, answer_to
from autograder.keys.problem import read_problem

BOOK_KEY = Path(__file__).with_name("book_key.csv")


def answer(column: str, points: str, **givens: str) -> Answer:
    return answer_to(read_problem({"points": points, **givens}), column)


def book_answer(row_id: str, column: str) -> Answer:
    rows = {row["id"]: row for row in csv.DictReader(BOOK_KEY.read_text("utf-8").splitlines())}
    return answer_to(read_problem(rows[row_id]), column)
