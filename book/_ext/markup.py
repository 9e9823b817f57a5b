"""How a directive hands its data to the scripts in the page."""

import json
from html import escape

from docutils import nodes


def mount_point(**data: object) -> nodes.raw:
    """An empty element for a script to fill. What is not a string is written as JSON."""
    attributes = " ".join(
        f'data-{name}="{escape(value if isinstance(value, str) else json.dumps(value))}"'
        for name, value in data.items()
    )
    return nodes.raw("", f"<div {attributes}></div>", format="html")
