"""NumPy's random generators, each sent as the seed that makes it."""

from functools import cache, partial
from typing import Any

import numpy as np

from autograder.values.kind import Kind

# The sandbox hashes the seeds below this once for a whole class, and not in every submission.
COMMON_SEEDS = 2000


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
    """The same as `np.random.default_rng(seed)`, and twice as quick for a common seed."""
    if seed >= COMMON_SEEDS:
        return np.random.default_rng(seed)
    return np.random.Generator(np.random.PCG64(_HashedOnce(seed)))


class _HashedOnce(np.random.SeedSequence):
    def generate_state(self, n_words: int, dtype: Any = np.uint32) -> Any:
        if self.spawn_key:
            return super().generate_state(n_words, dtype)
        return _words(self.entropy, n_words, dtype).copy()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is NumPy's own class, which any process can import."""
        return partial(np.random.SeedSequence, **self.state), ()


@cache
def _words(seed: int, n_words: int, dtype: Any) -> Any:
    return np.random.SeedSequence(seed).generate_state(n_words, dtype)


def unused(generator: Any) -> Any:
    """A generator that its seed describes in full, and whose seed is no secret of the course."""
    seed = getattr(generator.bit_generator.seed_seq, "entropy", None)
    if isinstance(seed, int) and seed < 2**32:
        fresh = np.random.default_rng(seed)
        if fresh.bit_generator.state == generator.bit_generator.state:
            return fresh
    return np.random.default_rng(int(generator.integers(10**6)))
