"""``{numeric} ID COLUMN``: a box for a typed answer to one cell of the book's answer key."""

from collections.abc import Sequence
from fractions import Fraction

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from autograder.errors import CentroidError
from autograder.keys import book_answer
from book._ext.markup import mount_point


class Numeric(SphinxDirective):
    required_arguments = 2
    has_content = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        try:
            answer = book_answer(*self.arguments)
        except CentroidError as error:
            raise self.error(str(error)) from None
        key = {
            "numbers": as_ratios(answer.numbers),
            "slips": [{"numbers": as_ratios(s.numbers), "hint": s.hint} for s in answer.slips],
        }
        box = mount_point(numeric=" ".join(self.arguments), key=key)
        return [nodes.container("", *self.parse_content_to_nodes(), box, classes=["numeric"])]


def as_ratios(numbers: Sequence[Fraction]) -> list[str]:
    """Text, because JSON's numbers would round them."""
    return [f"{number.numerator}/{number.denominator}" for number in numbers]
