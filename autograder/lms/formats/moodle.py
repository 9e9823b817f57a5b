"""Moodle: `<name>_<participant id>_assignsubmission_file/`, and the offline grading worksheet."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from dateutil import parser

from autograder.errors import CentroidError
from autograder.lms.headers import find, students, value
from autograder.lms.people import Key, Person
from autograder.lms.records import Attempt, Column, Context, Found, Listed, Lms, Sheet, grouped
from autograder.tables import Table

PATTERN = re.compile(
    r"(?P<stem>(?P<name>.+?)_(?P<participant>\d+)_assignsubmission_)[a-z]+(?P<end>_?)(?P<file>.*)"
)
# The worksheet is in its user's language. For any other, --column names the grade column.
GRADE = ("Grade", "Bewertung", "Note", "Calificación", "Nota", "Cijfer", "Valutazione")
GROUP = ("Group", "Gruppe", "Groupe", "Grupo", "Groep", "Gruppo")
MAXIMUM = ("Maximum grade", "Bestwertung", "Note maximale", "Calificación máxima", "Nota máxima")
SCALE = ("Scale", "Skala", "Barème", "Escala", "Schaal", "Scala")
CHANGEABLE = ("Grade can be changed", "Bewertung kann geändert werden")


def read_attempts(found: Sequence[Found], context: Context) -> Iterator[Attempt]:
    for items in grouped(found, "participant", "name"):
        match = items[0].match
        names = () if match["name"] == "Participant" else (match["name"],)  # blind marking
        end = "" if match["file"] else match["end"]
        yield Attempt(
            (Person(names, keys=(_key(match["participant"]),)),),
            tuple(item.file for item in items),
            feedback_name=f"{match['stem']}file{end}/feedback.html",
        )


def _key(participant: str) -> Key:
    return Key("Moodle", participant, lasting=False)


def is_header(cells: Sequence[str]) -> bool:
    """In any language, two headers have the form of "Last modified (grade)" and start alike."""
    starts = [found[1] for cell in cells if (found := re.fullmatch(r"(.+) \(\D+\)", cell.strip()))]
    has_identifier = find(cells, "Identifier") and find(cells, "Grade")
    return bool(has_identifier) or len(set(starts)) < len(starts)


def read_sheet(table: Table) -> Sheet:
    header = table.header.cells
    listed = list(_participants(table))
    if find(header, *SCALE):
        raise CentroidError("it is graded on a scale. Set the assignment's grade type to Point.")
    grade, maximum = find(header, *GRADE)[:1], find(header, *MAXIMUM)
    columns = []
    for at in grade or range(len(header)):
        column = maximum[0] if maximum else at + 1
        stated = next(filter(None, (student.row.cell(column) for student in listed)), "")
        is_maximum = maximum or re.fullmatch(r"[\d.,]+", stated)
        columns.append(Column(at, header[at], stated if is_maximum else ""))
    return Sheet(listed, columns, one_assignment=bool(grade))


def _participants(table: Table) -> Iterator[Listed]:
    header = table.header.cells
    first_titled = next(at for at, title in enumerate(header) if title.strip())
    identifier = find(header, "Identifier") or [first_titled]
    group, status = find(header, *GROUP), find(header, "Status")
    changeable, modified = find(header, *CHANGEABLE), find(header, "Last modified (submission)")
    people = {student.row.number: student.person for student in students(table)}
    for row in table.rows:
        if number := re.fullmatch(r"\D*(\d+)", value(row, identifier)):
            yield Listed(
                row,
                replace(people.get(row.number, Person()), keys=(_key(number[1]),)),
                group=value(row, group),
                time=_time(value(row, modified)),
                late=bool(re.search(r"\blate\b|zu spät", value(row, status))),
                locked=value(row, changeable).casefold() in ("no", "nein"),
            )


def _time(text: str) -> datetime | None:
    """Only with the month in words, so that it cannot be taken for the day."""
    if re.search(r"[A-Za-z]{3}.*\d{4}.*\d:\d\d", text):
        with suppress(ValueError, OverflowError):
            return parser.parse(text, ignoretz=True)
    return None


LMS = Lms("Moodle", PATTERN, read_attempts, is_header, read_sheet)
