"""A student's feedback page."""

import re

from autograder.pages import prose
from autograder.pages.drawing import draw
from autograder.pages.parts import outline
from autograder.pages.records import Feedback
from autograder.pages.templating import TEMPLATES

_TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]*m")

TEMPLATES.filters.update(
    markdown=prose.markdown,
    comment=prose.comment,
    draw=draw,
    # A notebook that Jupyter has saved holds each text as a list of lines.
    uncolored=lambda text: _TERMINAL_COLOR.sub("", "".join(text)),
)


def render_feedback(feedback: Feedback) -> str:
    names = dict.fromkeys(mark.notebook for mark in feedback.marks)
    outlines = [outline(name, feedback.notebooks.get(name, []), feedback.marks) for name in names]
    return TEMPLATES.get_template("feedback.html").render(
        feedback=feedback, outlines=outlines, book_url=feedback.book_url
    )
