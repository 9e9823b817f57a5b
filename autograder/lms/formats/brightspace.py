"""Brightspace: `<user id>-<assignment id> - <name> - <time>`, and the grade book's export.

The download's user id is in no grade file, so rows are found by username or by name.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime

from dateutil import parser

from autograder.lms.headers import find, students
from autograder.lms.people import Key, Person
from autograder.lms.records import Attempt, Column, Context, Found, Lms, Sheet, grouped
from autograder.tables import Table

PATTERN = re.compile(
    r"(?P<stem>(?P<user>\d+)-\d+ - (?P<who>.+?) ?- "
    r"(?P<date>[^-]*?\d{4},?) (?P<clock>\d{1,2}[_:]?\d\d)(?P<half> ?[AaPp]\.?[Mm]\.?)?)"
    r"(?: - (?P<file>.+))?"
)
GRADE_HEADER = re.compile(
    r"(?P<title>.+) Points Grade(.*Max ?Points: *(?P<maximum>[\d.,]+))?", re.I
)


def read_attempts(found: Sequence[Found], context: Context) -> Iterator[Attempt]:
    # Some sites put the username before the name.
    firsts = {item.match["user"]: item.match["who"].split(" ")[0] for item in found}.values()
    usernames = 2 * sum(first.islower() or _has_digit(first) for first in firsts) > len(firsts)
    for items in grouped(found, "stem"):
        match = items[0].match
        time = _time(match)
        yield Attempt(
            (_person(match, usernames),),
            tuple(item.file for item in items),
            serial=int(f"{time:%Y%m%d%H%M}") if time else 0,
            time=time.replace(tzinfo=context.zone) if time else None,
            feedback_name=f"{match['stem']}/feedback.html",
            notes=() if time else (f"Its date, {match['date']}, cannot be read and is not used.",),
        )


def _person(match: re.Match[str], usernames: bool) -> Person:
    who, keys = match["who"], (Key("Brightspace", match["user"]),)
    first, _, rest = who.partition(" ")
    if rest.startswith("- ") or (" " in rest and (usernames or _has_digit(first))):
        return Person((rest.removeprefix("- "), who), (first,), keys)
    return Person((who,), (), keys)


def _has_digit(word: str) -> bool:
    return any(map(str.isdigit, word))


def _time(match: re.Match[str]) -> datetime | None:
    if not re.search("[A-Za-z]{3}", match["date"]):
        return None
    # "120 PM" is 1:20, not 12:00.
    clock = f"{match['clock'][:-2].rstrip('_:')}:{match['clock'][-2:]}{match['half'] or ''}"
    try:
        return parser.parse(f"{match['date']} {clock}", ignoretz=True)
    except (ValueError, OverflowError):
        return None


def is_header(cells: Sequence[str]) -> bool:
    has_grade = any(GRADE_HEADER.match(cell) for cell in cells)
    return bool(has_grade and find(cells, "OrgDefinedId", "Username", "End-of-Line Indicator"))


def read_sheet(table: Table) -> Sheet:
    columns = [
        Column(at, found["title"], found["maximum"] or "")
        for at, title in enumerate(table.header.cells)
        if (found := GRADE_HEADER.match(title))
    ]
    return Sheet(list(students(table)), columns)


LMS = Lms("Brightspace", PATTERN, read_attempts, is_header, read_sheet)
