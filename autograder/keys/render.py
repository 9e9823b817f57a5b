"""Blocks as text, Markdown, LaTeX or HTML. The last two are complete, self-contained documents."""

import textwrap
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path

from autograder.errors import CentroidError
from autograder.keys.document import Block, Choices, Equation, Heading, Paragraph, Table, Title
from autograder.keys.markup import (
    as_html,
    as_latex,
    as_markdown,
    as_plain,
    escape_markdown,
    escape_tex,
    html_math,
    tex_math,
)

LINE = 79
ROWS_A_PAGE = 20
TEMPLATES = Path(__file__).with_name("templates")


def text(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_text, blocks)) + "\n"


def markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def latex(blocks: Sequence[Block]) -> str:
    # A display belongs to the paragraph that leads up to it.
    return _fill("page.tex", "\n\n".join(map(_latex, blocks)).replace("\n\n\\[", "\n\\["))


def html(blocks: Sequence[Block]) -> str:
    title = next((block.text for block in blocks if isinstance(block, Title)), "Worked solution")
    # Each problem is a section, which a printer keeps on one page if it can.
    body = "\n".join(["<body>", "<section>", *map(_html, blocks), "</section>"])
    return _fill("page.html", f"<title>{escape(title)}</title>\n{body}")


FORMATS = {"text": text, "markdown": markdown, "latex": latex, "html": html}
SUFFIXES = {"text": ".txt", "markdown": ".md", "latex": ".tex", "html": ".html"}


def renderer(format: str) -> Callable[[Sequence[Block]], str]:
    if format not in FORMATS:
        raise CentroidError(f"{format} is not a format. Use one of {', '.join(FORMATS)}.")
    return FORMATS[format]


def _fill(template: str, body: str) -> str:
    return (TEMPLATES / template).read_text("utf-8").replace("CONTENT", body)


def _fits(block: Equation) -> bool:
    return len(" = ".join(block.sides)) <= LINE - 4


def _tex_equation(block: Equation) -> str:
    first, *rest = map(tex_math, block.sides)
    if _fits(block):
        return " = ".join([first, *rest])
    return rf"\begin{{aligned}} {first} &= " + r" \\ &= ".join(rest) + r" \end{aligned}"


def _text(block: Block) -> str:
    match block:
        case Title(title, subtitle):
            return f"{'=' * LINE}\n{title}\n{subtitle}"
        case Heading(heading, level):
            return f"{heading}\n{('=' if level == 1 else '-') * len(heading)}"
        case Paragraph(words):
            # A line never breaks inside a short formula: its spaces are hidden while wrapping.
            parts = enumerate(words.split("$"))
            glued = "$".join(p.replace(" ", "\0") if i % 2 and len(p) < 40 else p for i, p in parts)
            wrapped = textwrap.fill(
                as_plain(glued), LINE, break_on_hyphens=False, break_long_words=False
            )
            return wrapped.replace("\0", " ")
        case Equation((first, *rest)):
            joint = " = " if _fits(block) else f"\n    {' ' * _width(first)} = "
            return as_plain(f"$    {first} = {joint.join(rest)}$")
        case Table(header, rows):
            lines = [list(map(as_plain, row)) for row in (header, *rows)]
            widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
            lines.insert(1, ["-" * width for width in widths])
            return "\n".join(_aligned(line, widths) for line in lines)
        case Choices(options):
            return "\n".join(f"    {letter}. {as_plain(words)}" for letter, words in options)
    return "\n" * 4


def _width(cell: str) -> int:
    return len(cell.replace("x̄", "x"))


def _aligned(cells: Sequence[str], widths: Sequence[int]) -> str:
    padded = (
        cell + " " * (width - _width(cell)) for cell, width in zip(cells, widths, strict=True)
    )
    return ("    " + "   ".join(padded)).rstrip()


def _markdown(block: Block) -> str:
    match block:
        case Title(title, subtitle):
            return f"# {escape_markdown(title)}\n\n{escape_markdown(subtitle)}"
        case Heading(heading, level):
            return f"{'#' * (level + 1)} {heading}"
        case Paragraph(words):
            return as_markdown(words)
        case Equation():
            return f"$$\n{_tex_equation(block)}\n$$"
        case Table(header, rows):
            lines = (header, ("---",) * len(header), *rows)
            return "\n".join(f"| {' | '.join(map(as_markdown, line))} |" for line in lines)
        case Choices(options):
            return "\n".join(f"- {letter}. {as_markdown(words)}" for letter, words in options)
    return "&nbsp;"


def _latex(block: Block) -> str:
    match block:
        case Title(title, subtitle):
            return rf"\sheet{{{escape_tex(title)}}}{{{escape_tex(subtitle)}}}"
        case Heading(heading, level):
            return rf"\{'sub' * level}section*{{{escape_tex(heading)}}}"
        case Paragraph(words):
            return as_latex(words)
        case Equation():
            return rf"\[ {_tex_equation(block)} \]"
        case Table(header, rows):
            head, *body = (" & ".join(map(as_latex, row)) + r" \\" for row in (header, *rows))
            kind = "tabular" if len(rows) <= ROWS_A_PAGE else "longtable"
            opening = rf"\begin{{center}}\begin{{{kind}}}{{{'l' * len(header)}}} \toprule"
            closing = rf"\bottomrule \end{{{kind}}}\end{{center}}"
            return "\n".join([opening, head, r"\midrule", *body, closing])
        case Choices(options):
            command = "shortchoice" if block.are_short else "longchoice"
            return "".join(rf"\{command}{{{x}}}{{{as_latex(words)}}}" for x, words in options)
    return r"\vspace{4.5cm}\filbreak"


def _html(block: Block) -> str:
    match block:
        case Title(title, subtitle):
            return f"</section>\n<h1>{escape(title)}</h1>\n<p>{escape(subtitle)}</p>\n<section>"
        case Heading(heading, 1):
            return f"</section>\n<section>\n<h2>{escape(heading)}</h2>"
        case Heading(heading):
            return f"<h3>{escape(heading)}</h3>"
        case Paragraph(words):
            return f"<p>{as_html(words)}</p>"
        case Equation(sides):
            return f'<p class="equation">{html_math(" = ".join(sides))}</p>'
        case Table(header, rows):
            head = "".join(f"<th>{as_html(cell)}</th>" for cell in header)
            body = ("".join(f"<td>{as_html(cell)}</td>" for cell in row) for row in rows)
            return "<table>" + "\n".join(f"<tr>{row}</tr>" for row in (head, *body)) + "</table>"
        case Choices(options):
            items = "".join(f"<li><b>{x}.</b> {as_html(words)}</li>" for x, words in options)
            return f'<ul class="{"short" if block.are_short else "long"}">{items}</ul>'
    return '<div class="space"></div>'
