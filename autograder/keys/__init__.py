"""Hand calculations in exact fractions: worked solutions, answer keys and problem sheets."""

from autograder.keys.api import answer, book_answer

__all__ = ["answer", "book_answer"]
