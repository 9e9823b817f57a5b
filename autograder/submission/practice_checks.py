"""The practice checks are for the student. Grading leaves them out, and `check` does nothing."""

import re

from autograder.assignments.exercise_cells import SETUP_START

STAND_IN = """\
import numpy as np
def check(*args, **kwargs): pass
check.verdicts = lambda *args, **kwargs: []"""

# The two statements of `practice_source`, from any release.
_CHECKS = re.compile(
    r"^def _load_checks\(.*\n(?:(?:[ \t].*)?\n)*|^check = _load_checks\([^()]*\)", re.MULTILINE
)


def without_practice_checks(source: str) -> str:
    return _CHECKS.sub("", source.replace(SETUP_START, "")).strip("\n")
