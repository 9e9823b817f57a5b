import re
from copy import deepcopy
from dataclasses import replace

import pytest

from autograder.pages.feedback import render_feedback
from tests.pages.helpers import faults_in_browser, marked
from tests.submission.notebooks import code, filled

pytestmark = [pytest.mark.browser, pytest.mark.sandbox]

ATTACK = (
    "</pre></div></title>\"'><script>window.ran=1</script><img src=a.png onerror=window.ran=1>"
    "<svg onload=window.ran=1></svg><iframe src=b.html></iframe><link rel=stylesheet href=c.css>"
    "<style>main{display:none}</style>"
)


@pytest.mark.parametrize(("scheme", "width"), [("light", 900), ("dark", 360)])
def test_the_page_is_accessible_and_fits(browser, farthest, scheme, width):
    feedback = marked(farthest, "outlier", 2, "W" * 200 + " $" + "x+" * 90 + "1$")
    assert faults_in_browser(browser, render_feedback(feedback), scheme, width) == []


def test_folded_code_is_printed_in_dark_ink(browser, farthest):
    tab = browser.new_page(color_scheme="dark")
    tab.set_content(render_feedback(farthest))
    folded = tab.locator("details:not([open]) pre").first
    assert not folded.evaluate("code => code.checkVisibility()")
    tab.emulate_media(media="print")
    assert folded.evaluate("code => code.checkVisibility()")
    assert folded.evaluate("code => getComputedStyle(code).color") == "rgb(27, 32, 38)"


def test_nothing_in_a_submission_runs_or_is_fetched(browser, grade, tmp_path):
    raises = f"def assign(points, centers):\n    raise ValueError({ATTACK!r})"
    notebook = filled("kmeans", assign=raises, outlier="PLACEHOLDER")
    shows = f"from IPython.display import HTML\nprint({ATTACK!r})\nHTML({ATTACK!r})"
    notebook["cells"].append(code(shows))
    feedback = marked(grade("kmeans", notebook), "outlier", 1, ATTACK)
    # Put in after grading, so that the page is tested without the help of the repairs.
    notebooks = deepcopy(feedback.notebooks)
    [answer] = [cell for cell in notebooks["kmeans"] if cell["source"] == "PLACEHOLDER"]
    answer["source"] = f"{ATTACK}\n\n$\\text{{{ATTACK}}}$ [a](javascript:ran=1) ![b](d.png)"
    texts = dict.fromkeys(("assignment", "student", "student_name"), ATTACK)
    html = render_feedback(replace(feedback, notebooks=notebooks, notes=(ATTACK,), **texts))
    # Likewise without the content security policy, which would hide a lapse.
    html, policies = re.subn(r'<meta http-equiv="Content-Security-Policy"[^>]*>', "", html)
    assert policies == 1

    def visit(content):
        path = tmp_path / "page.html"
        path.write_text(content, encoding="utf-8")
        tab, asked = browser.new_page(), []
        tab.on("request", lambda request: asked.append(request.url))
        tab.goto(path.as_uri())
        return tab, [url for url in asked if url != path.as_uri()]

    control, asked = visit(ATTACK)
    assert control.evaluate("window.ran") == 1 and asked
    tab, asked = visit(html)
    assert (tab.evaluate("window.ran"), asked) == (None, [])
    assert tab.locator("script, iframe, link, body style, [href^=javascript]").count() == 0
    assert ATTACK in tab.locator(".output").all_inner_texts()[-2]
