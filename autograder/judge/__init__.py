"""Cases and results in, verdicts out. Knows nothing of notebooks, nbgrader or the sandbox."""

from autograder.judge.by_hand import HandCalculation
from autograder.judge.case import Case, Node
from autograder.judge.exercise import Criterion, Exercise, Mistake, Part
from autograder.judge.judge import Judge
from autograder.judge.loading import load_exercises
from autograder.judge.pack import practice_source
from autograder.judge.shortcuts import find_shortcuts
from autograder.judge.verdict import Example, Verdict
from autograder.judge.verify import Finding, verify_exercises

FIXED_SEED = 0
"""Makes the hidden cases outside a course, where there is no secret seed."""

__all__ = [
    "FIXED_SEED",
    "Case",
    "Criterion",
    "Example",
    "Exercise",
    "Finding",
    "HandCalculation",
    "Judge",
    "Mistake",
    "Node",
    "Part",
    "Verdict",
    "find_shortcuts",
    "load_exercises",
    "practice_source",
    "verify_exercises",
]
