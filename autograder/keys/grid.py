"""The rows under a header, from delimited text or from each sheet of an Excel workbook."""

import csv
import datetime
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.errors import CentroidError
from autograder.tables import MAX_BYTES, read_table

MAX_ROWS = 100_000
MAX_CELLS = 3_000_000
NO_VALUE = "a formula with no saved value"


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
    from openpyxl import load_workbook  # Slow to import, and most keys are CSV.

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise CentroidError(f"{path}: over {MAX_BYTES >> 20} MiB unpacked. Split it.")
        with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
            values, formulas = (
                load_workbook(file, read_only=True, data_only=data_only).worksheets
                for data_only in (True, False)
            )
            return [
                _padded(list(_sheet(path, *pair, named=len(values) > 1)))
                for pair in zip(values, formulas, strict=True)
            ]
    except CentroidError:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in openpyxl, in any way.
        raise CentroidError(
            f"{path}: this is not a readable Excel workbook. Save it again as .xlsx or CSV."
        ) from error


def _sheet(path: Path, values: Any, formulas: Any, named: bool) -> Iterator[Line]:
    # Some programs record a wrong extent, which would hide the rows beyond it.
    values.reset_dimensions()
    formulas.reset_dimensions()
    count = 0
    for number, (row, sources) in enumerate(zip(values.rows, formulas.values, strict=True), 1):
        count += len(row) + 1
        if count > MAX_CELLS:
            raise CentroidError(f"{path}: a sheet has over {MAX_CELLS:,} cells. Split it.")
        cells = tuple(map(_text, row, sources))
        if any(cells):
            yield Line(f"sheet {values.title}, row {number}" if named else f"row {number}", cells)


def _text(cell: Any, source: object) -> str:
    if cell.value is None:
        # A formula whose saved result is the empty string is marked as text.
        return NO_VALUE if source is not None and cell.data_type != "str" else ""
    if isinstance(cell.value, float):
        return f"{cell.value:.15g}"  # The digits that a spreadsheet itself keeps and shows.
    if isinstance(cell.value, datetime.date):
        return f"{cell.value:%Y-%m-%d}"
    return str(cell.value).strip()


def _padded(lines: list[Line]) -> list[Line]:
    """A sheet has no ragged edge, so a note beside the table is just in a nameless column."""
    width = max((len(line.cells) for line in lines), default=0)
    if width * len(lines) > MAX_CELLS:
        raise CentroidError("a sheet is too wide. Delete the cells to the right of the table.")
    return [Line(x.place, x.cells + ("",) * (width - len(x.cells))) for x in lines]
