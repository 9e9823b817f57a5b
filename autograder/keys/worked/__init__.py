"""Worked solutions: every step of a problem, as blocks that `render` can print."""

from autograder.keys.document import Block
from autograder.keys.problem import Problem
from autograder.keys.worked import center, envelope, kmeans


def steps(problem: Problem, pairwise: bool = False) -> tuple[Block, ...]:
    if problem.kind == "kmeans":
        return tuple(kmeans.steps(problem, pairwise))
    if problem.kind == "envelope":
        return tuple(envelope.steps(problem))
    return tuple(center.steps(problem, pairwise))
