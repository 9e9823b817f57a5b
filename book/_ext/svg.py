"""Fits each drawn figure for the web: fewer bytes, and a second set of colors for the dark."""

import colorsys
import re
from pathlib import Path

from matplotlib.colors import to_hex, to_rgb
from sphinx.application import Sphinx

from book.figures import style

# The same pairs as in book.css, so that drawn and interactive figures match.
DARK = {
    "#ffffff": "#121212",
    style.BLUE.lower(): "#56b4e9",
    style.ORANGE.lower(): "#e69f00",
    style.GREEN.lower(): "#2cc79c",
    style.VERMILLION.lower(): "#f5793a",
}


def in_the_dark(color: str) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*to_rgb(color))
    return DARK.get(color) or to_hex(colorsys.hls_to_rgb(hue, 1 - 0.88 * lightness, saturation))


def with_dark_colors(svg: str) -> str:
    rules = "".join(
        f'[style*="{paint}: {color}"] {{ {paint}: {in_the_dark(color)} !important }} '
        for paint, color in sorted(set(re.findall(r"(fill|stroke): (#\w{6})", svg)))
    )
    sheet = f"<style>@media (prefers-color-scheme: dark) {{ svg {{ fill: white }} {rules}}}</style>"
    return svg.replace("</svg>", f"{sheet}</svg>")


def compact(svg: str) -> str:
    """Drops the indentation, and all but a hundredth of a point. Small scale factors stay exact."""
    return re.sub(r"(?<![\d.])([1-9]\d*\.\d\d)\d+", r"\1", re.sub(r"\s*\n\s*", " ", svg))


def finish_figures(app: Sphinx, error: Exception | None) -> None:
    for path in Path(app.outdir, "_images").glob("*.svg"):
        svg = path.read_text("utf-8")
        if "prefers-color-scheme" not in svg:  # An earlier build may have left it done.
            path.write_text(with_dark_colors(compact(svg)), encoding="utf-8")
