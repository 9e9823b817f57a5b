"""The rows under a header, from delimited text or from each sheet of an Excel workbook."""

import csv
import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import CentroidError
from autograder.tables.delimited import read_table
from autograder.tables.workbook import read_workbook

MAX_ROWS = 100_000


@dataclass(frozen=True)
class Line:
    place: str  # "row 4", with the sheet's name if the workbook has several
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    """Empty rows and rules, such as `-----`, are left out."""

    above: tuple[Line, ...]
    header: Line
    lines: tuple[Line, ...]


def read_grids(path: Path, is_header: Callable[[Sequence[str]], bool]) -> list[Grid]:
    """One grid for each sheet in which some row passes for the header."""
    if not path.is_file():
        raise CentroidError(f"{path}: there is no such file. Check the name.")
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise CentroidError(f"{path}: this format cannot be read. Save it as .xlsx or CSV.")
    is_workbook = path.suffix.lower() == ".xlsx" or zipfile.is_zipfile(path)
    grids = []
    for sheet in _workbook(path) if is_workbook else [_delimited(path, is_header)]:
        lines = tuple(line for line in sheet if "".join(line.cells).strip("-=_:`"))
        if len(lines) > MAX_ROWS:
            raise CentroidError(f"{path}: there are over {MAX_ROWS:,} rows. Split the file.")
        at = next((i for i, line in enumerate(lines) if is_header(line.cells)), None)
        if at is not None:
            grids.append(Grid(lines[:at], lines[at], lines[at + 1 :]))
    return grids


def heading(cell: str) -> str:
    """A column's name with its case, spaces and punctuation ignored."""
    return "".join(filter(str.isalnum, cell.casefold()))


def _delimited(path: Path, is_header: Callable[[Sequence[str]], bool]) -> list[Line]:
    table = read_table(path, is_header)
    if table is None:
        return []
    lines = []
    for row in (*table.above, table.header, *table.rows):
        # Read again, because people who type a file put a space before an opening quote.
        text = io.StringIO(row.text, newline="")
        cells = next(csv.reader(text, delimiter=table.separator, skipinitialspace=True), [])
        lines.append(Line(f"row {row.number}", tuple(cell.strip() for cell in cells)))
    return lines


def _workbook(path: Path) -> list[list[Line]]:
    sheets = read_workbook(path)
    return [
        [
            Line(f"sheet {title}, row {number}" if len(sheets) > 1 else f"row {number}", cells)
            for number, cells in rows.items()
        ]
        for title, rows in sheets.items()
    ]
