"""``{widget} NAME``: a figure to play with, over a static picture for print."""

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from book._ext.markup import mount_point
from book.figures.widgets import DESCRIPTIONS, SCENES


class Widget(SphinxDirective):
    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        [name] = self.arguments
        if name not in SCENES:
            raise self.error(f"There is no widget {name}. Use one of {', '.join(SCENES)}.")
        picture = nodes.image(
            uri=f"drawn://widgets/{name.replace('-', '_')}", alt=DESCRIPTIONS[name]
        )
        caption, messages = self.parse_inline("\n".join(self.content), lineno=self.lineno)
        figure = nodes.figure(
            "",
            mount_point(widget=name, scene=SCENES[name]),
            picture,
            nodes.caption("", "", *caption),
            classes=["widget"],
            ids=[f"widget-{name}"],
        )
        self.set_source_info(figure)
        return [figure, *messages]
