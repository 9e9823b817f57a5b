"""Answers to hand calculations: reading them, and checking their form."""

import re
from typing import Any

from .values import Json, all_numbers, leaves, plain, show

_NUMBER = re.compile(r"([+-]?(?:\d{1,20}\.?\d{0,20}|\.\d{1,20}))(?:\s*/\s*([1-9]\d{0,20}))?")


def written_answer(value: Any) -> Json:
    """Like `plain`, but text such as "16/3" or "(2.5, 3)" counts as the numbers in it."""
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = ",".join(value)
    if not isinstance(value, str):
        return None if value is ... else plain(value)
    items = value.replace("−", "-").strip().strip("()[]").split(",")
    matches = [match for item in items if (match := _NUMBER.fullmatch(item.strip()))]
    if len(matches) < len(items):
        return plain(value)
    return [float(match[1]) / int(match[2] or 1) for match in matches]


def form_fault(value: Json, variable: str, size: int) -> str:
    """Why the value cannot be the answer, or "". The right value plays no part in this."""
    if value is None:
        return f"{variable} has no value yet."
    if len(leaves(value)) == size and all_numbers(value):
        return ""
    wanted = "one number" if size == 1 else f"a point with {size} coordinates"
    return f"{variable} is {show(value)}, but it should be {wanted}."
