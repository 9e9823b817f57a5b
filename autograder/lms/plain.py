"""No LMS: a folder or file a student, and any table with a column that says who is who."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, tzinfo
from pathlib import Path

from dateutil import parser, tz

from autograder.lms import headers
from autograder.lms.entries import Entry
from autograder.lms.people import Person, squashed
from autograder.lms.records import Attempt, Column, Context, File, Sheet
from autograder.tables import Table

TIMESTAMP = "timestamp.txt"
SUFFIX = re.compile(r"\.(ipynb|py|zip)$", re.IGNORECASE)


def read_attempts(entries: Sequence[Entry], context: Context) -> Iterator[Attempt]:
    depth = _wrapping(entries, context)
    owned: dict[str, tuple[str, list[File]]] = {}
    for entry in entries:
        top, *below = entry.parts[depth:] or ("",)
        if (below or SUFFIX.search(top)) and (label := _label(top, context)):
            file = File(entry, tuple(below) or (top,))
            owned.setdefault(label.casefold(), (label, []))[1].append(file)

    # In nbgrader's own layout, STUDENT/ASSIGNMENT/, the other folders are other assignments.
    for label, owns in owned.values():
        if files := [file for file in owns if file.parts[0] not in context.other_assignments]:
            yield _attempt(Person((label,), (label,)), files, context)


def _label(name: str, context: Context) -> str:
    """The student in `ada`, `ada.ipynb`, `ada_kmeans.ipynb` or `kmeans - ada (1).zip`."""
    label = re.sub(r" \(\d+\)$", "", SUFFIX.sub("", name))
    if squashed(label) in context.students:
        return label
    for title in map(re.escape, (context.assignment, *context.notebooks)):
        label = re.sub(rf"(?i)^{title}([\W_]+|$)|[\W_]+{title}$", "", label)
    return label if squashed(label) else ""


def _wrapping(entries: Sequence[Entry], context: Context) -> int:
    """How many folders hold the whole class. A lone student's own folder is not one of them."""
    depth = 0
    while True:
        # A read-me beside the class's folder is nobody's work.
        paths = [entry.parts[depth:] for entry in entries]
        paths = [parts for parts in paths if len(parts) > 1 or (parts and SUFFIX.search(parts[0]))]
        if len({parts[0] for parts in paths}) != 1 or any(len(parts) == 1 for parts in paths):
            return depth
        if _is_student(paths[0][0], [parts[1:] for parts in paths], context):
            return depth
        depth += 1


def _is_student(folder: str, inside: Sequence[tuple[str, ...]], context: Context) -> bool:
    if not (label := _label(folder, context)):
        return False
    notebooks = [parts for parts in inside if parts[-1].lower().endswith(".ipynb")]
    beside = [parts[-1] for parts in notebooks if parts[:-1] in ((), (context.assignment,))]
    labels = {squashed(_label(name, context)) for name in beside}
    if squashed(label) in context.students or "" in labels:
        return True
    return len(notebooks) == len(beside) == 1 and labels.isdisjoint(context.students)


def _attempt(person: Person, files: Sequence[File], context: Context) -> Attempt:
    for stamp in files:
        # One inside the student's own zip was written by the student.
        if (
            stamp.parts in ((TIMESTAMP,), (context.assignment, TIMESTAMP))
            and not stamp.entry.parts[-len(stamp.parts) - 1].lower().endswith(".zip")
            and stamp.entry.source
        ):
            time = read_timestamp(stamp.entry.source, context.zone)
            notes = () if time else (f"Its {TIMESTAMP} cannot be read and is not used.",)
            work = [file for file in files if file is not stamp]
            return Attempt((person,), (*work, File(stamp.entry, ())), time=time, notes=notes)
    return Attempt((person,), tuple(files))


def read_timestamp(path: Path, zone: tzinfo) -> datetime | None:
    """nbgrader writes a zone's name last, as in `2026-03-02 21:05:09 America/New_York`."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.readline(100).strip()
    stamp = re.fullmatch(r"(\d{4}-\d\d-\d\d[ T]\d.*?)(?: ([A-Za-z][A-Za-z_/]{2,}))?", text)
    if stamp and (stated := tz.gettz(stamp[2]) if stamp[2] else zone):
        with suppress(ValueError, OverflowError):
            time = parser.parse(stamp[1])
            return time if time.tzinfo else time.replace(tzinfo=stated)
    return None


def is_header(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and bool(_about_student(cells))


def read_sheet(table: Table) -> Sheet:
    header = table.header.cells
    about_student = _about_student(header)
    columns = [Column(at, title) for at, title in enumerate(header) if at not in about_student]
    return Sheet(list(headers.students(table, "table", headers.find(header, "ID"))), columns)


def _about_student(cells: Sequence[str]) -> list[int]:
    names = (*headers.FULL_NAME, *headers.FIRST_NAME, *headers.LAST_NAME)
    return headers.find(cells, "ID", *headers.IDS, *names)
