"""A generator that is made quickly cannot be told from NumPy's own."""

import copy
import pickle

import numpy as np
import pytest

from autograder.values.generators import seeded

USES = {
    "draws": lambda rng: [rng.random(), rng.integers(99), *rng.permutation(5)],
    "children": lambda rng: [child.random() for child in (*rng.spawn(2), *rng.spawn(1))],
    "a copy": lambda rng: [copy.deepcopy(rng).spawn(1)[0].random(), rng.random()],
    "a pickle": lambda rng: pickle.loads(pickle.dumps(rng)).random(),
    "its seed": lambda rng: rng.bit_generator.seed_seq.generate_state(3).tolist(),
    "changed words": lambda rng: rng.bit_generator.seed_seq.generate_state(4, np.uint64).fill(0),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
@pytest.mark.parametrize("seed", [0, 299, 2**40])
def test_each_use_gives_what_default_rng_gives_however_often(use, seed):
    for _ in range(3):
        assert use(seeded(seed)) == use(np.random.default_rng(seed))
        assert seeded(seed).random() == np.random.default_rng(seed).random()


def test_two_generators_of_one_seed_share_nothing():
    one, other = seeded(5), seeded(5)
    assert one.spawn(1)[0].random() == other.spawn(1)[0].random()


def test_a_pickle_needs_only_numpy():
    assert b"autograder" not in pickle.dumps(seeded(1))
