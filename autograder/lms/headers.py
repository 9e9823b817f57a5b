"""The columns that say who a student is, under the headers that grade files give them."""

import re
from collections.abc import Iterator, Sequence

from autograder.lms.people import Key, Person, distinct, squashed
from autograder.lms.records import Listed
from autograder.tables import Row, Table

FULL_NAME = ("Student", "Name", "Full name", "Student name", "Vollständiger Name", "Nom complet",
             "Nombre completo", "Nome completo", "Volledige naam")  # fmt: skip
FIRST_NAME = ("First name", "Given name", "Vorname", "Prénom", "Nombre")
LAST_NAME = ("Last name", "Surname", "Family name", "Nachname", "Apellidos")
USERNAME = ("Username", "Benutzername", "Anmeldename", "Nombre de usuario", "Nom d'utilisateur",
            "Gebruikersnaam")  # fmt: skip
IDS = (*USERNAME, "SIS Login ID", "SID", "Student ID", "SIS User ID", "OrgDefinedId", "ID number",
       "ID-Nummer", "Matrikelnummer", "Email", "Email address", "E-Mail-Adresse",
       "Adresse de courriel", "Dirección de correo")  # fmt: skip


def find(cells: Sequence[str], *titles: str) -> list[int]:
    """The columns with these headers, in the order of `titles`, whatever the case and spacing."""
    headers = [squashed(cell) for cell in cells]
    return [headers.index(title) for title in map(squashed, titles) if title in headers]


def value(row: Row, columns: Sequence[int]) -> str:
    """The first of these columns' cells, or nothing if the file has none of them."""
    return row.cell(columns[0]) if columns else ""


def students(table: Table, kind: str = "", key: Sequence[int] = ()) -> Iterator[Listed]:
    """The rows that name someone. `key` is the column that holds the LMS's key of this kind."""
    header = table.header.cells
    full, first, last = (find(header, *titles) for titles in (FULL_NAME, FIRST_NAME, LAST_NAME))
    id_columns = [*key, *find(header, *IDS)]
    for row in table.rows:
        if row.cells == header:
            continue
        name = ", ".join(distinct([value(row, last)]) + distinct([value(row, first)]))
        ids = distinct(_id(row.cell(column)) for column in id_columns)
        keys = (Key(kind, _id(value(row, key)).casefold()),) if value(row, key) else ()
        person = Person(distinct([value(row, full), name]), ids, keys)
        if person.names or person.ids:
            yield Listed(row, person)


def _id(cell: str) -> str:
    """Brightspace puts # before an id, and pandas puts .0 after a number."""
    return re.sub(r"^(\d+)\.0$", r"\1", cell.removeprefix("#"))
