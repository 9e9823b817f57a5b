"""Students choose their ids and their files' names and text, which could steer a terminal."""

import re
import sys


def without_control_codes(text: str) -> str:
    """Line ends are kept."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def print_error(error: object) -> None:
    print(without_control_codes(str(error)), file=sys.stderr)
