"""The slow imports that the fork server makes once, when the first submission needs them.

A child can import any library itself, so a wrong guess here costs only time.
"""

import re
from collections.abc import Iterable

# What the server runs for each name. No library is here whose import changes how another behaves.
SOURCES = {
    "matplotlib": "import matplotlib.pyplot",
    "pandas": "import pandas",
    "scipy": "import scipy.spatial, scipy.stats",
    "sklearn": "import sklearn.base",
    # A kernel has loaded this already, so notebooks use it after a bare `import urllib`.
    "urllib": "import urllib.request",
    # A random answer is called with hundreds of generators.
    "seeds": """
from autograder.values.generators import COMMON_SEEDS, seeded
for seed in range(COMMON_SEEDS): seeded(seed)
""",
    # These two load, and leave in caches, what a first error or plot would in every child.
    "cells": """
import asyncio, collections, dataclasses, fractions, heapq, itertools, math, statistics, typing
import numpy as np, numpy.testing, numpy.typing
points = np.random.default_rng(0).normal(size=(9, 2))
print(points, np.linalg.norm(points), np.unique(points), np.median(points))
1 / 0
points
""",
    "plots": """
import matplotlib.pyplot as plt
for marker in "os^X":
    plt.scatter([1, 2], [3, 4], marker=marker, alpha=0.5, label=marker)
plt.scatter([1, 2], [4, 3], c=[0, 1])
plt.plot([1, 2], "x-")
plt.title("Title"), plt.xlabel("x"), plt.ylabel("y"), plt.legend()
plt.show()
""",
}
IMPORT = re.compile(r"\b(?:import|from) ([\w ,.]{1,200})")
ALSO_IMPORTS = {"seaborn": ("matplotlib", "pandas", "scipy")}


def wanted_for(cells: Iterable[str], first_run: bool) -> list[str]:
    """Warming the caches pays only where there is more than one submission."""
    lists = " ".join(names for cell in cells for names in IMPORT.findall(cell))
    imported = set(re.findall(r"\w+", lists)) - {"seeds", "cells", "plots"}
    wanted = {each for name in imported for each in ALSO_IMPORTS.get(name, (name,))}
    if not first_run:
        wanted |= {"seeds", "cells"} | ({"plots"} if "matplotlib" in wanted else set())
    return [name for name in SOURCES if name in wanted]
