"""The demo's folder. A second run removes what the first one wrote, and nothing else."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from autograder.course.files import file_digest
from autograder.errors import CentroidError

MANIFEST = ".centroid-demo.json"
# A change to any of these is somebody's own work, whose marks the gradebook may hold.
INPUTS = ("source", "submitted", "exercises", "nbgrader_config.py")


@contextmanager
def fresh_folder(folder: Path) -> Iterator[None]:
    manifest = folder / MANIFEST
    if manifest.is_file():
        _remove_earlier_run(folder, json.loads(manifest.read_bytes()))
    elif folder.exists() and any(folder.iterdir()):
        raise CentroidError(f"{folder} is not empty and is not a demo. Choose a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    manifest.write_text("{}", encoding="ascii")
    others = _files(folder)
    try:
        yield
    finally:
        written = {
            name: file_digest(folder / name) if _is_input(name) else ""
            for name in sorted(_files(folder) - others)
        }
        manifest.write_text(json.dumps(written, indent=0), encoding="ascii")


def _remove_earlier_run(folder: Path, written: dict[str, str]) -> None:
    present = _files(folder)
    for name in sorted(filter(_is_input, present)):
        if name not in written or written[name] != file_digest(folder / name):
            raise CentroidError(
                f"{folder / name} is not as the demo left it, so nothing was removed. "
                f"Choose a new folder, or delete {folder} yourself."
            )
    for name in present & written.keys():
        (folder / name).unlink()
    parents = {parent for name in written for parent in Path(name).parents if parent.name}
    for parent in sorted(parents | set(map(Path, INPUTS)), reverse=True):
        if (folder / parent).resolve().is_relative_to(folder.resolve()):
            with suppress(OSError):  # it holds something else
                (folder / parent).rmdir()


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _is_input(name: str) -> bool:
    return name.partition("/")[0] in INPUTS
