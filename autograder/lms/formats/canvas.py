"""Canvas: `<name>_[LATE_]<user id>_<attachment id>_<file>`, and the gradebook's export."""

import re
from collections.abc import Iterator, Sequence

from autograder.lms.headers import find, students
from autograder.lms.people import Key, Person, distinct, squashed
from autograder.lms.records import Attempt, Column, Context, Found, Lms, Sheet, grouped
from autograder.tables import Table

PATTERN = re.compile(
    r"""(?P<stem>
        (?: (?:LATE_)? anon_ (?P<anonymous>[A-Za-z0-9]+)
          | (?P<name>[^ ]*?) _ (?:LATE_|late_)? (?P<user>\d+) ) _
        (?: (?P<attachment>\d+) _ | (?=(?:text|link)\.html$) )
    ) (?P<file>.+)""",
    re.VERBOSE,
)
RENAMED = re.compile(r"-(\d+|[0-9a-f-]{36})(?=\.\w+$)")


def read_attempts(found: Sequence[Found], context: Context) -> Iterator[Attempt]:
    for items in grouped(found, "user", "anonymous"):
        person = _person(items[0].match)
        # Names such as ada_2026_03_kmeans.ipynb fit the pattern too, but share their "user id".
        if len({item.match["name"] for item in items}) > 1:
            continue
        for attempt in _split(sorted(items, key=_attachment), context):
            newest = attempt[-1]
            yield Attempt(
                (person,),
                tuple(item.file for item in attempt),
                serial=_attachment(newest),
                late=bool(re.search("^LATE_|_LATE_|_late_", newest.match["stem"])),
                feedback_name=f"{newest.match['stem']}feedback.html" if _attachment(newest) else "",
            )


def _person(match: re.Match[str]) -> Person:
    if match["anonymous"]:
        return Person(keys=(Key("Canvas anonymous", match["anonymous"], lasting=False),))
    return Person(distinct([match["name"]]), (match["user"],), (Key("Canvas", match["user"]),))


def _attachment(item: Found) -> int:
    return int(item.match["attachment"] or 0)


def _split(items: list[Found], context: Context) -> list[list[Found]]:
    """One download has one attempt a student, but two unpacked into one folder have more.

    Canvas renames a file that is uploaded again: kmeans.ipynb, kmeans-1.ipynb, kmeans-2.ipynb.
    """
    attempts: list[list[Found]] = [[]]
    earlier: dict[str, int] = {}
    for item in items:
        name, number = item.match["file"], _attachment(item)
        original = RENAMED.sub("", name)
        if original not in earlier and original.removesuffix(".ipynb") not in context.notebooks:
            original = name
        first = attempts[-1][0] if attempts[-1] else item
        if _attachment(first) <= earlier.get(original, -1) < number:
            attempts.append([])
        earlier[original] = number
        attempts[-1].append(item)
    return attempts


def is_header(cells: Sequence[str]) -> bool:
    return bool(find(cells, "ID") and find(cells, "Student", "Section", "SIS Login ID"))


def read_sheet(table: Table) -> Sheet:
    header = table.header.cells
    listed = list(students(table, "Canvas", find(header, "ID")))
    people = [student for student in listed if student.person.ids]
    # The row of maximums is the one that has a label, in the user's language, but no ids.
    labelled = [student.row for student in listed if not student.person.ids]
    maximums = next(
        (row for row in labelled if "pointspossible" in map(squashed, row.cells)),
        next((row for row in labelled if row.number <= table.header.number + 2), None),
    )
    about_student = find(header, "Student", "LastName", "FirstName", "ID", "SIS User ID",
                         "SIS Login ID", "Integration ID", "Root Account", "Section")  # fmt: skip
    columns = [
        Column(at, re.sub(r"\(\d+\)$", "", title.strip()), maximums.cell(at) if maximums else "")
        for at, title in enumerate(header)
        if at not in about_student
    ]
    # Totals have "(read only)" in place of a maximum.
    return Sheet(people, [column for column in columns if not column.maximum.startswith("(")])


LMS = Lms("Canvas", PATTERN, read_attempts, is_header, read_sheet)
