"""Tables as people and spreadsheets save them.

`delimited` keeps every byte of a text file, so that it can be written back with cells changed.
`grid` gives only the cells, from such a file or from a `workbook`.
"""

from autograder.tables.delimited import Row, Table, as_text, parse_table, read_table
from autograder.tables.grid import Grid, Line, heading, read_grids
from autograder.tables.workbook import NO_VALUE

__all__ = [
    "NO_VALUE",
    "Grid",
    "Line",
    "Row",
    "Table",
    "as_text",
    "heading",
    "parse_table",
    "read_grids",
    "read_table",
]
