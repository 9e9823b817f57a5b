"""Time and peak memory of `centroid collect`, for simulated classes of 200 and 2,000."""

import os
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from autograder.course.create import create_course
from autograder.demo.downloads import write_download, write_grade_file
from autograder.demo.simulation import simulate_class

SIZES = (200, 2000)
NAME = "kmeans"
# A child starts with its parent's peak memory on record, so a small process launches the command.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


def measure(*arguments: str | Path) -> tuple[float, float, float]:
    """Seconds, CPU seconds and peak MiB of one `centroid` command."""
    centroid = Path(sys.executable).with_name("centroid")
    start = time.perf_counter()
    said = subprocess.check_output([sys.executable, "-c", LAUNCHER, centroid, *arguments])
    cpu, peak = map(float, said.split())
    return time.perf_counter() - start, cpu, peak / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    print(f"{os.cpu_count()} cores, Python {sys.version.split()[0]}")
    print("students  zip MiB  run      seconds  CPU seconds  ms a student  peak MiB")
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            root = create_course(Path(folder, "course")).root
            download, grades = Path(folder, "download.zip"), Path(folder, "grades.csv")
            write_download(download, simulate_class(NAME, size), datetime.now(UTC))
            write_grade_file(grades, size, {NAME: 100})
            for run in ("first", "again"):
                seconds, cpu, peak = measure(
                    "collect", NAME, download, "--class-list", grades, "--course", root
                )
                print(
                    f"{size:8}  {download.stat().st_size / 2**20:7.1f}  {run:7}  {seconds:7.2f}"
                    f"  {cpu:11.2f}  {1000 * seconds / size:12.1f}  {peak:8.1f}"
                )


if __name__ == "__main__":
    main()
