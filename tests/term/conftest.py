from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.term.installing import install


@pytest.fixture(scope="session")
def instructor():
    # pytest's own temporary folders are closed to other users.
    with TemporaryDirectory(prefix="centroid-term-") as folder:
        yield install(Path(folder))
