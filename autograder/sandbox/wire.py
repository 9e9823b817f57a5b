"""Messages between grader and child: one JSON list a line, as `[kind, value]`."""

import json
from typing import Any

# Several times as quick as `json`, and unlike other quick parsers it keeps NaN and long integers.
from pydantic_core import PydanticSerializationError, from_json, to_json

from autograder.sandbox.limits import MIB

MAX_BYTES = 8 * MIB

# Exit statuses by which a child says that it has no room left to go on.
OUT_OF_MEMORY = 201
OUT_OF_DISK = 202

Message = tuple[str, Any]


class Garbled(Exception):
    """The child sent something that is not a message."""


class TooLong(Garbled):
    """The child sent more than `MAX_BYTES` in one message, or in the replies to one call."""


def encode(kind: str, value: Any = None) -> bytes:
    try:
        return to_json([kind, value]) + b"\n"
    except PydanticSerializationError:
        # Text can hold half of a surrogate pair, which no file or database would take.
        return json.dumps([kind, value], ensure_ascii=False).encode(errors="replace") + b"\n"


class Reader:
    """Turns untrusted bytes into messages that are safe to walk, print and store."""

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self._max_bytes = max_bytes
        self._pending = bytearray()

    def feed(self, data: bytes) -> list[bytes]:
        """The lines that `data` completes."""
        self._pending += data
        if len(self._pending) > self._max_bytes:
            raise TooLong
        if b"\n" not in data:
            return []
        *lines, rest = bytes(self._pending).split(b"\n")
        self._pending = bytearray(rest)
        return lines


def decode(line: bytes) -> Message:
    """The parser refuses half of a surrogate pair, and nesting more than 200 deep."""
    try:
        message = from_json(line)
    except ValueError:
        raise Garbled from None
    match message:
        case [str(kind), value]:
            return kind, value
    raise Garbled
