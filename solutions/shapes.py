"""Names for the shapes of things. Arrays may hold floats or integers."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Point: TypeAlias = NDArray[Any]
"""`(d,)`"""
Points: TypeAlias = NDArray[Any]
"""`(n, d)`, or `(n,)` for scalar observations in the assignment `mean`."""
Labels: TypeAlias = NDArray[Any]
"""`(n,)`: for each point, the index of a center."""
Weights: TypeAlias = NDArray[Any]
"""`(n,)`"""
Summary: TypeAlias = tuple[int, Any, float]
"""The count of a set, its mean, and its total squared distance to that mean."""
