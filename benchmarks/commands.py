"""The CPU time of everyday commands, in all their processes, beside that of another checkout.

Each figure is the least of a few runs, each in a new course. The checkouts take turns, so that
a busy machine slows both alike. Only matplotlib's list of fonts is cached beforehand.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

BLANKS = 100
# Run by each checkout's own Python, since each has its own version of the assignment.
HAND_IN = """
from pathlib import Path
from autograder.demo.simulation import simulate_class, write_submitted
write_submitted(Path(), "kmeans", simulate_class("kmeans", 1, mishaps=False))
"""


class Checkout:
    def __init__(self, programs: Path, cache: Path) -> None:
        self._programs, self._cache = programs, cache
        self._environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
        # An installed package has its bytecode, so a checkout must be able to keep its own.
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def times(self, folder: Path) -> Iterator[tuple[str, float]]:
        for kept in ("checks", "findings"):
            shutil.rmtree(self._cache / "centroid" / kept, ignore_errors=True)
        course = folder / "course"
        yield "init", self._run(folder, "centroid", "init", "course")
        for name in ("mean", "kmeans", "sstree"):
            yield f"release {name}", self._run(course, "centroid", "release", name)
        again = ("centroid", "release", "kmeans", "--due", "2090-01-01")
        yield "release kmeans again", self._run(course, *again)
        for title in ("verify", "verify again"):
            yield title, self._run(folder, "centroid", "verify")

        self._run(course, "python", "-c", HAND_IN)
        work = shutil.copy(course / "submitted" / "student01" / "kmeans" / "kmeans.ipynb", folder)
        yield "check", self._run(folder, "centroid", "check", str(work))
        grade = ("centroid", "grade", "kmeans", "--jobs", "1")
        yield "grade --student", self._run(course, *grade, "--student", "student01")

        yield "Gradescope, one submission", self._run_autograder(course, Path(work))

        # The difference between two runs leaves out the time that starting takes.
        few, many = (self._grade_blanks(course, count, grade) for count in (2, 2 + BLANKS))
        yield "a blank submission", (many - few) / BLANKS

    def _run_autograder(self, course: Path, work: Path) -> float:
        """As run_autograder does in the built image, but with this checkout's libraries."""
        root = course.with_name("gradescope")
        self._run(course, "centroid", "gradescope", "kmeans", "--output", f"{root}.zip")
        shutil.unpack_archive(f"{root}.zip", root / "source")
        (root / "submission").mkdir()
        shutil.copy(work, root / "submission")
        self._run(root, "python", "-m", "compileall", "-q", "source")
        module = "autograder.gradescope.container"
        return self._run(root / "source", "python", "-m", module, str(root))

    def _grade_blanks(self, course: Path, count: int, grade: tuple[str, ...]) -> float:
        for number in range(count):
            folder = course / "submitted" / f"blank-{count}-{number}" / "kmeans"
            shutil.copytree(course / "release" / "kmeans", folder)
        return self._run(course, *grade)

    def _run(self, folder: Path, program: str, *arguments: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [str(self._programs / program), *arguments]
        done = subprocess.run(command, cwd=folder, env=self._environment, capture_output=True)
        if done.returncode:
            sys.exit(f"{program} {' '.join(arguments)}:\n{(done.stdout + done.stderr).decode()}")
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def warm_up(self, folder: Path) -> None:
        fonts = "from autograder.sandbox import *\nwith Sandbox(Limits()) as box:\n"
        self._run(folder, "python", "-c", f"{fonts} with box.run(['import matplotlib']): pass")
        root = self._programs.parents[1]
        packages = [root / name for name in ("autograder", "coursework", "solutions")]
        found = [str(path) for path in packages if path.is_dir()]
        self._run(folder, "python", "-m", "compileall", "-q", *found or [str(folder)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", nargs="?", type=Path, help="a checkout that has a .venv")
    parser.add_argument("--runs", type=int, default=1)
    options = parser.parse_args()
    programs = [Path(sys.executable).parent]
    if options.other:
        programs.append(options.other.resolve() / ".venv" / "bin")
    least: dict[str, list[float]] = {}
    with TemporaryDirectory() as scratch:
        checkouts = [Checkout(each, Path(scratch, f"cache{i}")) for i, each in enumerate(programs)]
        for checkout in checkouts:
            checkout.warm_up(Path(scratch))
        for run in range(options.runs):
            folders = [Path(scratch, f"{run}-{i}") for i in range(len(checkouts))]
            for folder in folders:
                folder.mkdir()
            for row in zip(*map(Checkout.times, checkouts, folders), strict=True):
                title, seconds = row[0][0], [each for _, each in row]
                least[title] = list(map(min, seconds, least.get(title, seconds)))
    for title, (ours, *other) in least.items():
        beside = f", against {other[0]:.3f} s: {ours / other[0]:.0%}" if other else ""
        print(f"{title}: {ours:.3f} s{beside}")


if __name__ == "__main__":
    main()
