"""Blackboard: `<assignment>_<username>_attempt_<time>_<file>`, and the Grade Center's download."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta, timezone, tzinfo
from os.path import commonprefix

from autograder.lms.headers import USERNAME, find, students
from autograder.lms.people import Key, Person, distinct
from autograder.lms.records import Attempt, Column, Context, Found, Lms, Sheet, grouped
from autograder.tables import Table

# The word "attempt" follows the language. The entry with no `file` is the attempt's receipt.
PATTERN = re.compile(
    r"(?P<owner>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
GRADE_HEADER = re.compile(r"(?P<title>.*)\[[^\[:]+: *(?P<maximum>\d[\d.,]*)[^\[]*\] *(\|\d+)?")
# Hours from UTC. CST, BST and IST each name several zones, so they count only as the course's own.
ZONES = {"UTC": 0, "GMT": 0, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8,
         "PDT": -7, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "AEST": 10, "AEDT": 11}  # fmt: skip


def read_attempts(found: Sequence[Found], context: Context) -> Iterator[Attempt]:
    attempts = [(items, _receipt(items)) for items in grouped(found, "owner", "time")]
    # Both the assignment's name and a username may hold "_". Receipts say where one ends.
    named = {
        items[0].match["owner"]: line
        for items, receipt in attempts
        if (line := re.match(r"\W*[^:\n]+: *(?P<name>.*) \((?P<username>[^()\n]+)\)", receipt))
        and items[0].match["owner"].endswith(f"_{line['username']}")
    }
    starts = [owner.removesuffix(line["username"]) for owner, line in named.items()]
    shared = commonprefix(starts or [item.match["owner"] for item in found])  # noqa: RUF071
    for items, receipt in attempts:
        owner, clock = items[0].match.group("owner", "time")
        line = named.get(owner)
        username = line["username"] if line else owner[shared.rfind("_") + 1 :]
        names = distinct([line["name"] if line else ""])
        time = _time(clock, receipt, context.zone)
        yield Attempt(
            (Person(names, (username,), (Key("Blackboard", username.casefold()),)),),
            tuple(item.file for item in items),
            serial=int(clock.replace("-", "")),
            time=time,
            notes=() if time else (f"Its time, {clock}, is in an unknown zone and is not used.",),
        )


def _receipt(items: Sequence[Found]) -> str:
    """Its first lines only: the rest is typed by the student."""
    for item in items:
        if not item.match["file"] and item.entry.source:
            with item.entry.source.open(encoding="utf-8", errors="replace") as file:
                return "".join(file.readline(500) for _ in range(3))
    return ""


def _time(clock: str, receipt: str, course_zone: tzinfo) -> datetime | None:
    """The file name has the clock's time, and the receipt has its zone."""
    try:
        time = datetime.strptime(clock, "%Y-%m-%d-%H-%M-%S").replace(tzinfo=course_zone)
    except ValueError:
        return None
    stated = re.search(r"(\d+):\d\d:\d\d.* (?![AP]M\b)([A-Z]{3,5}\S*) *$", receipt, re.MULTILINE)
    if not stated:
        return time
    if int(stated[1]) % 12 != time.hour % 12:
        return None
    for fold in (0, 1):  # an hour comes twice when the clocks go back
        if time.replace(fold=fold).tzname() == stated[2]:
            return time.replace(fold=fold)
    if stated[2] in ZONES:
        return time.replace(tzinfo=timezone(timedelta(hours=ZONES[stated[2]])))
    return None


def is_header(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and any(GRADE_HEADER.fullmatch(cell.strip()) for cell in cells)


def read_sheet(table: Table) -> Sheet:
    header = table.header.cells
    columns = [
        Column(at, found["title"], found["maximum"])
        for at, title in enumerate(header)
        if (found := GRADE_HEADER.fullmatch(title.strip()))
    ]
    return Sheet(list(students(table, "Blackboard", find(header, *USERNAME)[:1])), columns)


LMS = Lms("Blackboard", PATTERN, read_attempts, is_header, read_sheet)
