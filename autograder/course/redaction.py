"""Taking out of an autograded notebook what its student must not see."""

import builtins
from typing import Any

from traitlets.config import Config

Cell = dict[str, Any]


def redact(cells: list[Cell], config: Config) -> list[Cell]:
    """Remove hidden tests and marking guides, and all output that could quote a hidden test."""
    tests, guides = config.get("ClearHiddenTests", {}), config.get("ClearMarkScheme", {})
    hidden_tests = (
        tests.get("begin_test_delimeter", "BEGIN HIDDEN TESTS"),
        tests.get("end_test_delimeter", "END HIDDEN TESTS"),
    )
    marking_guide = (
        guides.get("begin_mark_scheme_delimeter", "BEGIN MARK SCHEME"),
        guides.get("end_mark_scheme_delimeter", "END MARK SCHEME"),
    )
    shown = []
    tests_have_run = False
    for cell in cells:
        source = "".join(cell["source"])
        if "nbgrader" in cell["metadata"]:
            tests_have_run |= cell["cell_type"] == "code" and hidden_tests[0] in source
            source = _without(_without(source, *hidden_tests), *marking_guide)
        cell = cell | {"source": source}
        # Any later cell could print a hidden test, or the arguments that it passed.
        if tests_have_run and "outputs" in cell:
            cell["outputs"] = [_bare(o) for o in cell["outputs"] if o["output_type"] == "error"]
        shown.append(cell)
    return shown


def _without(source: str, begin: str, end: str) -> str:
    kept, inside = [], False
    for line in source.split("\n"):
        if begin in line or (inside and end in line):
            inside = begin in line
        elif not inside:
            kept.append(line)
    return "\n".join(kept)


def _bare(error: dict[str, Any]) -> dict[str, Any]:
    name = error["ename"] if hasattr(builtins, error["ename"]) else "Exception"
    why = "The details are left out, as they could show a hidden test."
    return {"output_type": "error", "ename": name, "evalue": why, "traceback": [f"{name}: {why}"]}
