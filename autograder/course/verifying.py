"""Verifies every rubric that a course can set, on all cores."""

import json
import signal
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from autograder.course.cache import cached
from autograder.course.folder import Course
from autograder.course.grading.pool import all_cores
from autograder.judge import FIXED_SEED, Finding, Question, verify_exercises
from autograder.judge.loading import builtin_exercises

_INHERITED: list[Question] = []  # by a process that has been forked


def verify_rubrics(course: Course | None) -> list[Finding]:
    """The built-in ones take seconds, so that is done once for each version and seed."""
    own, seed = (course.own_exercises, course.seed) if course else ({}, FIXED_SEED)
    builtin = [question for name, question in builtin_exercises().items() if name not in own]
    own_findings = _findings(list(own.values()), seed)
    kept = cached(
        "findings",
        course,
        ([question.name for question in builtin], seed),
        lambda: json.dumps(_findings(builtin, seed), default=vars),
        # A claim may have failed only because the machine did.
        lambda text: all(finding["holds"] for finding in json.loads(text)),
    )
    return [*(Finding(**fields) for fields in json.loads(kept)), *own_findings]


def _findings(questions: Sequence[Question], seed: int) -> list[Finding]:
    """On every core where it is safe to fork. An exercise cannot be sent, only inherited."""
    if sys.platform != "linux" or len(questions) < 2:
        return verify_exercises(questions, seed)
    workers = min(all_cores(), len(questions))
    # Those with the most mistakes take longest, so they start first.
    order = sorted(range(len(questions)), key=lambda i: -len(questions[i].mistakes))
    with ProcessPoolExecutor(workers, get_context("fork"), _inherit, (questions,)) as pool:
        found = dict(zip(order, pool.map(_verify_one, order, [seed] * len(order)), strict=True))
    return [finding for i in sorted(found) for finding in found[i]]


def _inherit(questions: Sequence[Question]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # On Ctrl-C, a worker ends with no traceback.
    _INHERITED.extend(questions)


def _verify_one(index: int, seed: int) -> list[Finding]:
    return verify_exercises([_INHERITED[index]], seed)
