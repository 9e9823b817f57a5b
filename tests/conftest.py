import os
import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from autograder.cli import skip_slow_format_checks
from autograder.course.grading.pool import all_cores

skip_slow_format_checks()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """Tests often wait for a browser or a process, so there is one more worker than cores."""
    return all_cores() + 1


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """In CI, a skipped browser or sandbox test is a failure."""
    report = yield
    required = any(item.get_closest_marker(name) for name in ("browser", "sandbox"))
    if report.skipped and required and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
