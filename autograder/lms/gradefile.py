"""An instructor's downloaded grade file: whose rows they are, and which column is ours."""

import csv
import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo
from decimal import Decimal
from pathlib import Path

from autograder.errors import CentroidError
from autograder.lms import plain
from autograder.lms.download import Submission
from autograder.lms.formats import FORMATS
from autograder.lms.people import Person, match, squashed, words
from autograder.lms.records import Column, Listed, Sheet
from autograder.tables import Table, parse_table, read_grids, read_table

NUMBER = re.compile(r"[-+]?(\d[\d., ]*|[.,]\d+)([eE][-+]?\d{1,2})?")


@dataclass(frozen=True)
class GradeFile:
    path: Path
    lms: str  # empty for a table of the instructor's own
    table: Table
    sheet: Sheet

    def column(self, assignment: str, wanted: str | None) -> Column:
        """The one column that fits best: by its whole header, its title, or words in the title."""
        columns, name = self.sheet.columns, wanted or assignment
        if self.sheet.one_assignment and not wanted:
            return columns[0]
        for fits in (
            lambda column: self.header(column) == name.strip(),
            lambda column: squashed(name) in map(squashed, (self.header(column), column.title)),
            lambda column: _mentions(column.title, name),
            lambda column: name.isdigit() and _mentions(self.header(column), name),
        ):
            if found := list(filter(fits, columns)):
                break
        if len(found) == 1:
            return found[0]
        choices = ", ".join(f'"{self.header(c)}"' for c in found or columns if self.header(c))
        problem = "several grade columns fit" if found else "no grade column fits"
        advice = f"Name one with --column: {choices}" if choices else "Download it with the column"
        raise CentroidError(f'{self.path}: {problem} "{name}". {advice}.')

    def header(self, column: Column) -> str:
        return self.table.header.cell(column.index)

    def maximum(self, column: Column) -> Decimal | None:
        """None if the file states none, or 0, as it does for extra credit."""
        if not column.maximum:
            return None
        if (maximum := read_number(column.maximum)) is None or maximum < 0:
            raise CentroidError(
                f'{self.path}: the maximum of "{self.header(column)}" is "{column.maximum}", '
                "which is not a plain number or could be read two ways. Write it as 20 or 1000."
            )
        return maximum or None

    @property
    def decimal_mark(self) -> str:
        """The file's own. A spreadsheet that separates with ; is one that writes 18,5."""
        columns = self.sheet.columns
        cells = [column.maximum for column in columns]
        cells += [row.cell(column.index) for row in self.table.rows for column in columns]
        marks = (re.fullmatch(r"[\d., ]*\d([.,])(\d\d?|\d{4,})", cell) for cell in cells)
        usual = "," if self.table.separator == ";" else "."
        return next((mark[1] for mark in marks if mark), usual)

    def rows_of(self, people: Sequence[Person]) -> list[list[Listed]]:
        """For each person, their row or none; for the name of a group, its members' rows."""
        students = self.sheet.students
        groups: dict[str, list[Listed]] = {}
        for student in students:
            if squashed(student.group):
                groups.setdefault(squashed(student.group), []).append(student)
        members = [
            groups.get(squashed(person.names[0]), []) if person.names and not person.ids else []
            for person in people
        ]
        pairs = match(
            {at: person for at, person in enumerate(people) if not members[at]},
            {at: student.person for at, student in enumerate(students)},
        )
        return [[students[pairs[at]]] if at in pairs else rows for at, rows in enumerate(members)]

    def identify(self, submissions: Sequence[Submission], zone: tzinfo) -> list[Submission]:
        """Add what the rows know: ids, a group's members, and Moodle's times and late marks."""
        found = self.rows_of([item.person for item in submissions])
        known = []
        for item, rows in zip(submissions, found, strict=True):
            known += [_with_row(item, student, zone) for student in rows] or [
                _noted(item, f"No row of {self.path.name} is beyond doubt this student's.")
            ]
        return known


def _with_row(item: Submission, student: Listed, zone: tzinfo) -> Submission:
    time = item.attempt.time or (student.time and student.time.replace(tzinfo=zone))
    attempt = replace(item.attempt, time=time, late=item.attempt.late or student.late)
    if student.group and squashed(student.group) in map(squashed, item.person.names):
        return Submission(student.person, attempt, group=item.person)
    item = replace(item, attempt=attempt)
    if item.person.is_named_unlike(student.person):
        item = _noted(item, f"Handed in as {item.person.names[0]}, perhaps for a whole group.")
    # The row's spelling of the name comes first: Canvas's download has only "exampleada".
    return Submission(Person(student.person.names) | item.person | student.person, item.attempt)


def _noted(item: Submission, note: str) -> Submission:
    return replace(item, attempt=replace(item.attempt, notes=(*item.attempt.notes, note)))


def read_grade_file(path: Path) -> GradeFile:
    if not path.is_file():
        raise CentroidError(f"{path}: no such file. Give the grade file from your LMS.")
    workbook = _as_csv(path) if zipfile.is_zipfile(path) else None
    readers = [(lms.name, lms.is_header, lms.read_sheet) for lms in FORMATS]
    for name, is_header, read_sheet in (*readers, ("", plain.is_header, plain.read_sheet)):
        table = parse_table(workbook, path, is_header) if workbook else read_table(path, is_header)
        if table:
            try:
                sheet = read_sheet(table)
            except CentroidError as error:
                raise CentroidError(f"{path}: {error}") from error
            if sheet.students:
                return GradeFile(path, name, table, sheet)
    raise CentroidError(
        f"{path}: found no students under a header such as ID, Username or Email. "
        "Give the grade file as your LMS exports it."
    )


def _as_csv(workbook: Path) -> bytes:
    """The sheet that lists the students, from its header on, in the form that an LMS imports."""
    tests = [plain.is_header, *(lms.is_header for lms in FORMATS)]
    grids = read_grids(workbook, lambda cells: any(is_header(cells) for is_header in tests))
    if len(grids) != 1:
        raise CentroidError(
            f"{workbook}: {len(grids)} of its sheets list students. Save the right one as CSV."
        )
    text = io.StringIO()
    csv.writer(text).writerows(line.cells for line in (grids[0].header, *grids[0].lines))
    return text.getvalue().encode("utf-8-sig")


def read_number(text: str) -> Decimal | None:
    """None for text, and for 1,000, which is either one or a thousand."""
    if not NUMBER.fullmatch(text) or re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        return None
    # The last mark is the decimal one, and any before it group thousands.
    digits = re.sub(r" |[.,](?=.*[.,])", "", text).replace(",", ".")
    return Decimal(digits)


def _mentions(title: str, name: str) -> bool:
    """In whole words: "Homework 2: K-means" mentions kmeans, but not mean."""
    parts, wanted = words(title), squashed(name)
    ends = range(len(parts) + 1)
    return any("".join(parts[start:end]) == wanted for end in ends for start in range(end))
