"""Running text and Unicode mathematics, spelled for each output format."""

import re
import unicodedata
from collections.abc import Callable
from html import escape

_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉ᵢⱼ", "0123456789ij")
_TEX_MATH = [
    (r"√\(([^()]*)\)|√([\d.]+)", r"\\sqrt{\1\2}"),
    (r"([\d.]+)/([\d.]+)", r"\\frac{\1}{\2}"),
    (r"‖([^‖]*)‖", r"\\lVert \1 \\rVert"),
    ("x̄", r"\\bar{x}"),
    ("²", "^2"),
    ("×", r"\\times"),
    ("≈", r"\\approx"),
    ("Σ", r"\\sum "),
    ("…", r"\\dots"),
]
_TEX_SPECIALS = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    **{character: "\\" + character for character in "#$%&_{}"},
}


def one_line(text: str) -> str:
    """A user's text with no line breaks or control characters."""
    visible = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join("".join(visible).split())


def tex_math(math: str) -> str:
    math = re.sub("[₀-₉ᵢⱼ]+", lambda run: f"_{{{run[0].translate(_SUBSCRIPTS)}}}", math)
    for pattern, replacement in _TEX_MATH:
        math = re.sub(pattern, replacement, math)
    math = re.sub(r"\(([^()]*\\frac[^()]*)\)", r"\\left(\1\\right)", math)
    return math.replace("−", "-")


def html_math(math: str) -> str:
    math = re.sub("x̄|[A-Za-z]", r"<i>\g<0></i>", math.replace("-", "−"))
    math = re.sub(r"(?<!\)), ", ",&nbsp;", math)  # A line may break between points only.
    return re.sub("[₀-₉ᵢⱼ]+", lambda run: f"<sub>{run[0].translate(_SUBSCRIPTS)}</sub>", math)


def escape_tex(text: str) -> str:
    return "".join(_TEX_SPECIALS.get(character, character) for character in text)


def escape_markdown(text: str) -> str:
    return re.sub(r"[][\\`*_<>&$|~#!]", r"\\\g<0>", text)


def _running(text: str, words: Callable[[str], str], math: Callable[[str], str]) -> str:
    return "".join(math(part) if i % 2 else words(part) for i, part in enumerate(text.split("$")))


def as_plain(text: str) -> str:
    return _running(text, str, lambda math: math.replace("-", "−"))


def as_markdown(text: str) -> str:
    return _running(text, escape_markdown, lambda math: f"${tex_math(math)}$")


def as_latex(text: str) -> str:
    return _running(text, escape_tex, lambda math: f"${tex_math(math)}$")


def as_html(text: str) -> str:
    return _running(text, escape, html_math)
