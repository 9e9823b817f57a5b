"""NumPy's random generators, each sent as the seed that makes it."""

from functools import lru_cache, partial
from typing import Any

import numpy as np

from autograder.values.kind import Kind


class Generators(Kind):
    types = (np.random.Generator,)

    def to_parts(self, value: Any) -> int:
        return int(value.bit_generator.seed_seq.entropy)

    def from_parts(self, parts: Any) -> Any:
        return seeded(int(parts))

    def magnitude(self, value: Any, magnitude: Any) -> float:
        return 0.0

    def spell(self, value: Any, spell: Any) -> str:
        return f"np.random.default_rng({spell.seed or self.to_parts(value)})"

    def show(self, value: Any, show: Any) -> str:
        return "a Generator"


def seeded(seed: int) -> Any:
    """The same as `np.random.default_rng(seed)`, and ten times as quick for a seed seen before."""
    sequence = _seed_sequence(seed)
    if sequence.n_children_spawned:  # It counts its children, so one that has any is used up.
        _seed_sequence.cache_clear()
        sequence = _seed_sequence(seed)
    return np.random.Generator(np.random.PCG64(sequence))


class _HashedOnce(np.random.SeedSequence):
    def generate_state(self, n_words: int, dtype: Any = np.uint32) -> Any:
        if (n_words, dtype) != (4, np.uint64):
            return super().generate_state(n_words, dtype)
        if "words" not in vars(self):
            self.words = super().generate_state(n_words, dtype)
        return self.words.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is NumPy's own class, which any process can import."""
        return partial(np.random.SeedSequence, **self.state), ()


_seed_sequence = lru_cache(maxsize=4096)(_HashedOnce)


def unused(generator: Any) -> Any:
    """A generator that its seed describes in full, and whose seed is no secret of the course."""
    seed = getattr(generator.bit_generator.seed_seq, "entropy", None)
    if isinstance(seed, int) and seed < 2**32:
        fresh = np.random.default_rng(seed)
        if fresh.bit_generator.state == generator.bit_generator.state:
            return fresh
    return np.random.default_rng(int(generator.integers(10**6)))
