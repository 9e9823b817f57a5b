"""Delimited text as spreadsheets save it: read into rows, and written back with cells changed."""

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bs4.dammit import UnicodeDammit

from autograder.errors import CentroidError

MAX_BYTES = 50 * 2**20
SEPARATORS = ",;\t|"

# A Moodle worksheet has each student's online text in one cell, however long it is.
csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it, from 1
    cells: tuple[str, ...]
    text: str  # as it stands in the file, with its quotes and line end

    def cell(self, column: int) -> str:
        """Without surrounding spaces, and empty where the row stops short."""
        return self.cells[column].strip() if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    above: tuple[Row, ...]  # titles and empty rows
    header: Row
    rows: tuple[Row, ...]  # all that follow the header, empty ones included
    separator: str
    encoding: str
    byte_order_mark: bytes

    def with_column(self, column: int, values: Mapping[int, str]) -> bytes:
        """The same file, byte for byte, but for this column in the rows with these numbers."""
        text = "".join(
            self._with_cell(row, column, values[row.number]) if row.number in values else row.text
            for row in (*self.above, self.header, *self.rows)
        )
        return self.byte_order_mark + text.encode(self.encoding)

    def _with_cell(self, row: Row, column: int, value: str) -> str:
        spelled, position = [], 0
        for cell in row.cells:
            spelled.append(_quoted(cell) if row.text.startswith('"', position) else cell)
            position += len(spelled[-1]) + 1
        line_end = row.text[position - 1 :]
        spelled += [""] * (column + 1 - len(spelled))
        needs_quotes = spelled[column].startswith('"') or self.separator in value
        spelled[column] = _quoted(value) if needs_quotes else value
        return self.separator.join(spelled) + line_end


def read_table(path: Path, is_header: Callable[[Sequence[str]], bool]) -> Table | None:
    """None if no row passes for the header. The separator is the one under which a row does."""
    if path.stat().st_size > MAX_BYTES:
        raise CentroidError(f"{path}: larger than {MAX_BYTES >> 20} MiB. Split it or trim it.")
    return parse_table(path.read_bytes(), path, is_header)


def parse_table(
    data: bytes, path: Path, is_header: Callable[[Sequence[str]], bool]
) -> Table | None:
    """`path` names the data in messages."""
    if not data:
        return None
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    encoding, mark = str(decoded.original_encoding), data.removesuffix(decoded.markup)
    lines = io.StringIO(decoded.unicode_markup, newline="").readlines()
    for separator in SEPARATORS:
        at = _find_header(lines, separator, is_header)
        if at is not None:
            rows = _rows(path, lines, separator)
            return Table(rows[:at], rows[at], rows[at + 1 :], separator, encoding, mark)
    return None


def as_text(value: str) -> str:
    """Keeps a spreadsheet from taking someone's text for a formula."""
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value


def _find_header(
    lines: Sequence[str], separator: str, is_header: Callable[[Sequence[str]], bool]
) -> int | None:
    rows = enumerate(csv.reader(lines, delimiter=separator))
    try:
        return next((at for at, cells in rows if is_header(cells)), None)
    except csv.Error:
        return None


def _rows(path: Path, lines: Sequence[str], separator: str) -> tuple[Row, ...]:
    # Strict, because an unclosed quote would silently swallow the rows after it.
    reader = csv.reader(lines, delimiter=separator, strict=True)
    rows: list[Row] = []
    start = 0
    try:
        for cells in reader:
            rows.append(Row(len(rows) + 1, tuple(cells), "".join(lines[start : reader.line_num])))
            start = reader.line_num
    except csv.Error as error:
        raise CentroidError(
            f"{path}, row {len(rows) + 1}: {error}. Check the quotation marks in that row."
        ) from error
    return tuple(rows)


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'
