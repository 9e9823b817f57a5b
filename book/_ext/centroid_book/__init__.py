"""The book's own Sphinx extension."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective


class Box(SphinxDirective):
    optional_arguments = 2
    has_content = True

    def run(self) -> list[nodes.Node]:
        box = nodes.container(ids=["-".join([self.name, *self.arguments])])
        self.state.nested_parse(self.content, self.content_offset, box)
        return [box]


def setup(app: Sphinx) -> None:
    for name in ("widget", "practice", "numeric", "assignment-downloads"):
        app.add_directive(name, Box)
