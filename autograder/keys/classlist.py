"""Who gets a sheet: the students on a class list."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import CentroidError
from autograder.keys.markup import one_line
from autograder.keys.parse import quoted
from autograder.tables import Grid, heading, read_grids

# In order of preference.
_IDS = ("id", "studentid", "username", "userid", "orgdefinedid", "idnumber", "sid", "identifier")
_EMAILS = ("email", "emailaddress")
_NAMES = ("name", "fullname", "student", "studentname", "names")
_FIRST_NAMES = ("firstname", "givenname", "first")
_LAST_NAMES = ("lastname", "surname", "familyname", "last")
_KNOWN = {*_IDS, *_EMAILS, *_NAMES, *_FIRST_NAMES, *_LAST_NAMES}


@dataclass(frozen=True)
class Student:
    id: str
    name: str

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name not in ("", self.id) else self.id


def read_class_list(path: Path) -> list[Student]:
    """A table with a column of ids or names, or a bare list with one name on each line."""
    grids = read_grids(path, lambda cells: bool(_KNOWN & set(map(heading, cells))))
    found = [pair for grid in grids for pair in _listed(grid)] if grids else _bare(path)
    students: dict[str, Student] = {}
    for place, student in found:
        if student.id in students:
            raise CentroidError(
                f"{path}, {place}: {quoted(student.id)} is listed twice. "
                "Delete one row, or give the two students different ids."
            )
        students[student.id] = student
    if not students:
        raise CentroidError(f"{path}: it lists no students. Add one in each row.")
    return list(students.values())


def _listed(grid: Grid) -> list[tuple[str, Student]]:
    found = []
    for line in grid.lines:
        row = dict(zip(map(heading, grid.header.cells), map(one_line, line.cells), strict=False))
        name = _first(row, _NAMES) or f"{_first(row, _FIRST_NAMES)} {_first(row, _LAST_NAMES)}"
        student = Student(_first(row, _IDS + _EMAILS) or name.strip(), name.strip())
        # Canvas puts a row of maximum scores among its students.
        if student.id not in ("", "Points Possible") and line.cells != grid.header.cells:
            found.append((line.place, student))
    return found


def _first(row: dict[str, str], headings: Sequence[str]) -> str:
    return next((row[name] for name in headings if row.get(name)), "")


def _bare(path: Path) -> list[tuple[str, Student]]:
    lines = [line for grid in read_grids(path, any) for line in (grid.header, *grid.lines)]
    names = [", ".join(filter(None, line.cells)) for line in lines]
    # One comma may be that of "Last, First". More means columns whose meaning is unknown.
    if any(name.count(",") > 1 or ";" in name or "\t" in name for name in names):
        raise CentroidError(f"{path}: no column is headed `id` or `name`. Add such a header.")
    return [(x.place, Student(one_line(name), "")) for x, name in zip(lines, names, strict=True)]
