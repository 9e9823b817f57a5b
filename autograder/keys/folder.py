"""Writing a set of sheets, their worked keys and one answer key into a new folder."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from autograder.errors import CentroidError
from autograder.keys.document import Block
from autograder.keys.keyfile import write_key
from autograder.keys.render import SUFFIXES, renderer
from autograder.keys.sheets import PART_NAMES, Sheet


def require_empty(folder: Path) -> None:
    """An earlier run's key may be the only one for sheets that were already handed out."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CentroidError(f"{folder}: this exists already. Choose a new or empty folder.")


def write_sheets(sheets: Sequence[Sheet], folder: str | Path, format: str = "html") -> None:
    """Writes `sheets/` for the students, and `keys/` and `key.csv` for the instructor."""
    folder = Path(folder)
    render = renderer(format)
    require_empty(folder)
    stems = list(_file_stems(sheets))

    def save(name: str, blocks: Sequence[Block]) -> None:
        path = folder / (name + SUFFIXES[format])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(render(blocks), encoding="utf-8")

    for noun, blocks_of in (("sheet", Sheet.questions), ("key", Sheet.key)):
        pages = [blocks_of(sheet) for sheet in sheets]
        for stem, blocks in zip(stems, pages, strict=True):
            save(f"{noun}s/{noun}-{stem}", blocks)
        save(f"all-{noun}s", [block for blocks in pages for block in blocks])
    rows = [row for pair in zip(sheets, stems, strict=True) for row in _key_rows(*pair)]
    write_key(folder / "key.csv", rows)
    if any(part.options for sheet in sheets for part in sheet.items[0].parts):
        write_key(folder / "choices.csv", list(map(_right_letters, sheets)))


def _file_stems(sheets: Sequence[Sheet]) -> Iterator[str]:
    """Letters and digits only, and distinct even where a file system ignores case."""
    taken: set[str] = set()
    for sheet in sheets:
        stem = base = re.sub(r"[\W_]+", "-", sheet.id)[:50].strip("-") or "student"
        copies = 1
        while stem.casefold() in taken:
            copies += 1
            stem = f"{base}-{copies}"
        taken.add(stem.casefold())
        yield stem


def _key_rows(sheet: Sheet, stem: str) -> Iterator[dict[str, str]]:
    for number, item in enumerate(sheet.items, 1):
        yield {"id": f"sheet-{stem}-q{number}", **item.cells()}


def _right_letters(sheet: Sheet) -> dict[str, str]:
    letters = {
        f"{number}{name}": part.letter
        for number, item in enumerate(sheet.items, 1)
        for name, part in zip(PART_NAMES, item.parts, strict=False)
    }
    return {"id": sheet.label, **letters}
