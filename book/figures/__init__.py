"""The book's static figures, and the Sphinx extension that draws them during the build.

In a page, ``{figure} drawn://limits/ring`` is the figure that ``ring()`` in ``limits.py`` returns.
Drawing in the build's own process spares each page a kernel, and gives each format its own kind of
vector file.
"""

from importlib import import_module
from pathlib import Path

from docutils import nodes
from matplotlib import rc_context
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms.images import BaseImageConverter

from book.figures.style import STYLE

SCHEME = "drawn://"


class DrawFigures(BaseImageConverter):
    default_priority = 50  # Ahead of Sphinx's downloader, which would take the address for a URL.

    def match(self, node: nodes.image) -> bool:
        return node["uri"].startswith(SCHEME)

    def handle(self, node: nodes.image) -> None:
        module, name = node["uri"].removeprefix(SCHEME).split("/")
        suffix = "pdf" if self.app.builder.format == "latex" else "svg"
        path = Path(self.imagedir, f"{module}-{name}.{suffix}")
        path.parent.mkdir(parents=True, exist_ok=True)
        with rc_context(STYLE):
            getattr(import_module(f"{__name__}.{module}"), name)().savefig(path)
        node["uri"] = str(path)
        node["candidates"] = {"*": str(path)}
        self.env.images.add_file(self.env.docname, str(path))


def depend_on_figure_code(app: Sphinx, doctree: nodes.document) -> None:
    if any(image["uri"].startswith(SCHEME) for image in doctree.findall(nodes.image)):
        for source in Path(__file__).parent.glob("*.py"):
            app.env.note_dependency(str(source))


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_post_transform(DrawFigures)
    app.connect("doctree-read", depend_on_figure_code)
    return {"parallel_read_safe": True}
