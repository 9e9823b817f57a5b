"""Where the CPU time of each command that misses its target goes, over all of its processes."""

import argparse
import os
import shutil
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.course.create import create_course
from benchmarks.grading import kmeans, measure

REST = "Starting and ending processes, and the rest"


def shares(folder: Path, command: str) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        shutil.copy(Path(__file__).with_name("sampler.py"), Path(scratch, "sitecustomize.py"))
        os.environ["PYTHONPATH"] = scratch
        total = measure(folder, command).cpu_seconds
        del os.environ["PYTHONPATH"]
        seconds: dict[str, float] = Counter()  # type: ignore[assignment]
        for line in Path(scratch, "samples").read_text().splitlines():
            amount, _, activity = line.partition(" ")
            seconds[activity or REST] += float(amount)
    total -= seconds.pop("sampling")
    seconds[REST] += total - sum(seconds.values())
    return {activity: each / total for activity, each in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    students = parser.parse_args().students
    with TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        root = kmeans(Path(scratch, "class"), students).course.root
        shutil.rmtree(Path(scratch, "cache", "centroid", "checks"))
        other = create_course(Path(scratch, "other")).root
        columns = {
            "class": shares(root, "centroid grade kmeans"),
            "--student": shares(root, "centroid grade kmeans --force --student student01"),
            "check": shares(root, "centroid check submitted/student01/kmeans/kmeans.ipynb"),
            "release": shares(other, "centroid release kmeans"),
            "verify": shares(other, "centroid verify"),
        }
        for number in range(students):
            shutil.copytree(other / "release" / "kmeans", other / f"submitted/s{number}/kmeans")
        columns["blanks"] = shares(other, "centroid grade kmeans")
    print("Work", *columns, sep=" | ")
    for activity in sorted(set().union(*columns.values())):
        print(activity, *(f"{each.get(activity, 0):.0%}" for each in columns.values()), sep=" | ")


if __name__ == "__main__":
    main()
