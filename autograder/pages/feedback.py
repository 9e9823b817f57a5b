"""A student's feedback page."""

from jinja2 import Environment, PackageLoader

from autograder.pages.records import Feedback

_TEMPLATES = Environment(loader=PackageLoader("autograder.pages"), autoescape=True)


def render_feedback(feedback: Feedback) -> str:
    return _TEMPLATES.get_template("feedback.html").render(feedback=feedback)
