"""Users' text, made safe to show in a message."""


def printable(line: str) -> str:
    """Blanks control codes, line ends, and the marks that reverse the direction of text."""
    return "".join(letter if letter.isprintable() else " " for letter in line)
