"""A problem sheet and its worked key."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from autograder.keys import render, worked
from autograder.keys.answers import Answer, Slip, answer_to, two_places
from autograder.keys.document import Block, Choices, Heading, Paragraph, Space, Title
from autograder.keys.generate import TOPICS, WRONG_OPTIONS, distractors, generate
from autograder.keys.notation import Value, rounded, write, write_list
from autograder.keys.problem import Problem
from autograder.keys.statement import question, statement

LETTERS = "ABCD"
PART_NAMES = "abc"


@dataclass(frozen=True)
class Part:
    answer: Answer
    options: tuple[Slip | Answer, ...]  # empty unless it is multiple choice

    @property
    def letter(self) -> str:
        return LETTERS[self.options.index(self.answer)]

    @property
    def shown(self) -> tuple[str, ...]:
        return tuple(write(_to_two_places(option.value)) for option in self.options)

    @property
    def claim(self) -> str:
        answer = self.answer
        return write_list(answer.numbers) if answer.column == "clusters" else write(answer.value)


@dataclass(frozen=True)
class Item:
    title: str
    problem: Problem
    parts: tuple[Part, ...]

    def cells(self) -> dict[str, str]:
        """The problem and its answers, as a row of a key."""
        return self.problem.cells() | {part.answer.column: part.claim for part in self.parts}


@dataclass(frozen=True)
class Sheet:
    id: str
    label: str  # "Version 3", or the student's name
    is_named: bool
    seed: int
    items: tuple[Item, ...]

    def questions(self) -> list[Block]:
        """The sheet never shows the seed, from which a student could make its key."""
        name = "" if self.is_named else f". Name: {'_' * 40}"
        blocks: list[Block] = [Title("Problem sheet", self.label + name)]
        for number, item in enumerate(self.items, 1):
            blocks += [Heading(f"{number}. {item.title}", 1), *statement(item.problem)]
            for letter, part in zip(PART_NAMES, item.parts, strict=False):
                blocks.append(Paragraph(f"({letter}) {question(item.problem, part.answer.column)}"))
                if part.options:
                    values = (f"${value}$" for value in part.shown)
                    blocks.append(Choices(tuple(zip(LETTERS, values, strict=True))))
            blocks.append(Space())
        return blocks

    def key(self) -> list[Block]:
        blocks: list[Block] = [Title("Worked key", f"{self.label}. Seed {self.seed}.")]
        for number, item in enumerate(self.items, 1):
            blocks += [Heading(f"{number}. {item.title}", 1), *statement(item.problem)]
            for letter, part in zip(PART_NAMES, item.parts, strict=False):
                blocks += _answered(letter, part)
            pairwise = any(part.answer.column == "pairwise" for part in item.parts)
            blocks += worked.steps(item.problem, pairwise)
        return blocks

    def _repr_markdown_(self) -> str:
        return render.markdown(self.questions())


def make_items(seed: str, topics: Sequence[str], multiple_choice: bool) -> tuple[Item, ...]:
    """Each problem has a generator of its own, so that no other choice changes it."""
    items = []
    for position, name in enumerate(topics):
        topic = TOPICS[name]
        rng = Random(f"{seed} {name} {topics[:position].count(name)}")
        problem = generate(topic, rng)
        answers = [answer_to(problem, column) for column in topic.asked]
        if multiple_choice:
            # The options for the centers would give the clusters away.
            parts = [Part(a, _options(a, rng)) for a in answers if a.column != "clusters"]
        else:
            parts = [Part(answer, ()) for answer in answers]
        items.append(Item(topic.title, problem, tuple(parts)))
    return tuple(items)


def _options(answer: Answer, rng: Random) -> tuple[Slip | Answer, ...]:
    slips = distractors(answer)
    rng.shuffle(slips)
    # Tidy values first: among untidy ones, the right answer would stand out.
    slips.sort(key=lambda slip: slip.numbers != two_places(slip.numbers))
    options: list[Slip | Answer] = [answer, *slips[:WRONG_OPTIONS]]
    rng.shuffle(options)
    return tuple(options)


def _to_two_places(value: Value) -> Value:
    return tuple(map(_to_two_places, value)) if isinstance(value, tuple) else rounded(value, 2)


def _answered(letter: str, part: Part) -> Iterator[Block]:
    asked = question(part.answer.problem, part.answer.column)
    choice = f"{part.letter}, " if part.options else ""
    yield Paragraph(f"({letter}) {asked} Answer: {choice}${part.claim}$.")
    wrong = tuple(
        (name, f"${value}$. {option.hint}")
        for name, value, option in zip(LETTERS, part.shown, part.options, strict=False)
        if isinstance(option, Slip)
    )
    if wrong:
        yield Choices(wrong)
