"""Who is who: pairing the people of two lists, and leaving out any pair that is in doubt."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from autograder.text import printable

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Key:
    """What one LMS calls someone. Two keys of one kind are the same person only if equal."""

    kind: str
    value: str
    lasting: bool = True  # False if it changes with each assignment


@dataclass(frozen=True, slots=True)
class Person:
    """All that one list says of someone, the most useful first in each field."""

    names: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()  # usernames, student numbers and email addresses
    keys: tuple[Key, ...] = ()

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Person":
        keys = tuple(Key(**key) for key in fields["keys"])
        return cls(tuple(fields["names"]), tuple(fields["ids"]), keys)

    def __or__(self, other: "Person") -> "Person":
        return Person(
            distinct(self.names + other.names),
            distinct(self.ids + other.ids),
            distinct(self.keys + other.keys),
        )

    def __str__(self) -> str:
        handles = [*self.ids, *(key.value for key in self.keys)]
        first, *second = distinct([*self.names[:1], *handles[:1]]) or ("nobody",)
        text = f"{first} ({second[0]})" if second else first
        return printable(text)

    @property
    def has_lasting_id(self) -> bool:
        """False if nothing but a name would tell that this is the same person next time."""
        return bool(self.ids) or any(key.lasting for key in self.keys)

    @property
    def emails(self) -> tuple[str, ...]:
        return tuple(text.casefold() for text in self.ids if "@" in text)

    @property
    def spellings(self) -> set[str]:
        """Each name with any of its words first, since systems differ in which goes first."""
        names = map(words, self.names)
        return {"".join(parts[at:] + parts[:at]) for parts in names for at in range(len(parts))}

    def is_not(self, other: "Person") -> bool:
        """True if an LMS itself tells the two apart."""
        shared_kinds = {key.kind for key in self.keys} & {key.kind for key in other.keys}
        return bool(shared_kinds) and set(self.keys).isdisjoint(other.keys)

    def is_named_unlike(self, other: "Person") -> bool:
        """True if both have names, and those have not a word in common."""
        ours, theirs = (
            # A plain folder's name serves as both id and name, and may be no name at all.
            [name for name in person.names if name not in person.ids and words(name)]
            for person in (self, other)
        )
        alike = any(_has_word_of(a, b) or _has_word_of(b, a) for a in ours for b in theirs)
        return bool(ours and theirs) and not alike and self.spellings.isdisjoint(other.spellings)


@dataclass(frozen=True, slots=True)
class Member:
    person: Person
    group: str


def match(left: Mapping[A, Person], right: Mapping[B, Person]) -> dict[A, B]:
    """Pair by key, then by id, then by a name that only one person on each side has."""
    pairs = match_keys(left, right)
    for clues in (_ids, _ids_without_zeros):
        taken = set(pairs.values())
        free_left = {a: person for a, person in left.items() if a not in pairs}
        free_right = {b: person for b, person in right.items() if b not in taken}
        for a, b in _sole_sharers(free_left, free_right, clues).items():
            # A student number can equal someone else's user id by chance.
            numbers = all(text.isdigit() for text in clues(left[a]) & clues(right[b]))
            if not (left[a].is_not(right[b]) or (numbers and left[a].is_named_unlike(right[b]))):
                pairs[a] = b

    taken = set(pairs.values())
    for a, b in _sole_sharers(left, right, lambda person: person.spellings).items():
        ours, theirs = left[a].emails, right[b].emails
        other_address = ours and theirs and set(ours).isdisjoint(theirs)
        if not (a in pairs or b in taken or other_address or left[a].is_not(right[b])):
            pairs[a] = b
    return pairs


def match_keys(left: Mapping[A, Person], right: Mapping[B, Person]) -> dict[A, B]:
    # Moodle writes a group's id where it writes a participant's, so there the name must fit too.
    return {
        a: b
        for a, b in _sole_sharers(left, right, lambda person: person.keys).items()
        if any(key.lasting for key in left[a].keys if key in right[b].keys)
        or not left[a].is_named_unlike(right[b])
    }


def words(text: str) -> list[str]:
    """Without case, accents or punctuation, on which no two systems agree."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def squashed(text: str) -> str:
    return "".join(words(text))


def distinct(values: Iterable[A]) -> tuple[A, ...]:
    """In their order, without repeats or empty ones."""
    return tuple(dict.fromkeys(filter(None, values)))


def _has_word_of(name: str, other: str) -> bool:
    """Canvas runs a name together in lower case. Elsewhere "Red Team" is nothing like "Fred"."""
    among = squashed(name) if name.islower() and " " not in name else words(name)
    return any(word in among for word in words(other) if len(word) > 1 and not word.isdigit())


def _ids(person: Person) -> set[str]:
    return {text.casefold() for text in person.ids}


def _ids_without_zeros(person: Person) -> set[str]:
    """A spreadsheet drops the leading zeros of a student number."""
    return {text.lstrip("0") for text in person.ids if text.isdigit()}


def _sole_sharers(
    left: Mapping[A, Person], right: Mapping[B, Person], clues: Callable[[Person], Iterable[object]]
) -> dict[A, B]:
    """The pairs that share a clue with each other, and none with anyone else on the other side."""
    holders: defaultdict[object, set[B]] = defaultdict(set)
    for b, person in right.items():
        for clue in clues(person):
            holders[clue].add(b)
    candidates = {
        a: {b for clue in clues(person) for b in holders.get(clue, ())}
        for a, person in left.items()
    }
    claims: defaultdict[B, list[A]] = defaultdict(list)
    for a, found in candidates.items():
        for b in found:
            claims[b].append(a)
    return {a: b for b, (a, *rivals) in claims.items() if not rivals and len(candidates[a]) == 1}
