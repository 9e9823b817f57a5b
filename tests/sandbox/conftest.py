import pytest

from tests.sandbox.support import QUICK, make_box


@pytest.fixture(scope="package")
def box():
    with make_box() as box:
        yield box


@pytest.fixture(scope="package")
def quick_box():
    with make_box(QUICK) as box:
        yield box
