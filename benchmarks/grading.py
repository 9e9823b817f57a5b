"""`centroid grade` against stock nbgrader on the same simulated class, a third of it wrong.

For Centroid's exercises, stock nbgrader runs the notebook's practice checks as its tests, and
Centroid runs the hidden cases, confined, and explains each failure. Both record scores and write
the feedback. Memory is the proportional set size of the process tree, so shared pages count once.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import nbformat
import nbgrader
import psutil

from autograder.assignments import fill_in
from autograder.authoring.starting import start_assignment
from autograder.course import Course, student_results
from autograder.course.create import create_course
from autograder.course.grading.pool import all_cores
from autograder.course.release import release
from autograder.demo.simulation import simulate_class, write_submitted

BIN = Path(sys.executable).parent
FIRST_YEAR = Path(__file__).parents[1] / "examples" / "first-year" / "exercises"
USER_GUIDE = Path(nbgrader.__file__).parent / "docs" / "source" / "user_guide"


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_bytes: int


def measure(folder: Path, *commands: str) -> Cost:
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    start, cpu_start, peak = time.perf_counter(), children_cpu(), 0
    for command in commands:
        with (folder / "log").open("w") as log:
            process = subprocess.Popen(
                command.split(), cwd=folder, env=environment, stdout=log, stderr=log
            )
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                process.wait(timeout=1)
            peak = max(peak, tree_memory(process.pid))
        if process.returncode:
            sys.exit(f"{command} failed:\n{(folder / 'log').read_text()[-2000:]}")
    return Cost(time.perf_counter() - start, children_cpu() - cpu_start, peak)


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def tree_memory(pid: int) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        top = psutil.Process(pid)
        for process in [top, *top.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
                total += process.memory_full_info().pss
    return total


@dataclass(frozen=True)
class Class:
    course: Course
    name: str
    wrong: set[str]
    """Exactly these students have to lose marks."""


def kmeans(folder: Path, students: int) -> Class:
    """Each submission also runs ten restarts on Iris and draws a plot."""
    course = create_course(folder)
    release(course, "kmeans")
    works = list(simulate_class("kmeans", students, mishaps=False))
    write_submitted(course.root, "kmeans", works)
    return Class(course, "kmeans", {work.student.id for work in works if work.mistakes})


def first_year(folder: Path, students: int) -> Class:
    """One notebook with every exercise of the example course: lists, pandas, a plot and more."""
    course = create_course(folder, empty=True)
    shutil.copytree(FIRST_YEAR, folder / "exercises", dirs_exist_ok=True)
    exercises = course.own_exercises
    start_assignment(course, "python", list(exercises))
    released = nbformat.read(release(course, "python").files[0], 4)
    wrong = set()
    for number in range(1, students + 1):
        rng, student = Random(number), f"student{number:02}"
        answers = {n: rng.choice([e.solution, *e.right_answers]) for n, e in exercises.items()}
        if number % 3 == 2:
            wrong.add(student)
            for each in rng.sample([e for e in exercises.values() if e.mistakes], 2):
                answers[each.name] = rng.choice(each.mistakes).source
        answers = {name: f"{source}\n# {student}" for name, source in answers.items()}
        course.submitted("python", student).mkdir(parents=True)
        path = course.submitted("python", student) / "python.ipynb"
        nbformat.write(fill_in(released, answers), path)
    return Class(course, "python", wrong)


def adopted(folder: Path, students: int) -> Class:
    """nbgrader's own example of two notebooks, with copies of its two students' work."""
    shutil.copytree(USER_GUIDE / "source" / "ps1", folder / "source" / "ps1")
    (folder / "nbgrader_config.py").write_text("c = get_config()\n")
    measure(folder, "nbgrader generate_assignment ps1")
    wrong = set()
    for number in range(1, students + 1):
        student, model = f"student{number:02}", "bitdiddle" if number % 3 == 2 else "hacker"
        shutil.copytree(USER_GUIDE / "submitted" / model, folder / "submitted" / student)
        wrong |= {student} if model == "bitdiddle" else set()
    return Class(create_course(folder, adopt=True), "ps1", wrong)


CLASSES = {"kmeans": kmeans, "first-year": first_year, "adopted": adopted}


def time_stock(folder: Path, simulated: Class, students: int) -> Cost:
    course, name = simulated.course, simulated.name
    shutil.copytree(course.source(name), folder / "source" / name)
    for data in course.released(name).iterdir():
        if data.suffix != ".ipynb":
            shutil.copy(data, folder / "source" / name)
    (folder / "nbgrader_config.py").write_text("c = get_config()\n")
    for student in sorted(course.submitters(name), key=lambda s: (len(s), s))[:students]:
        shutil.copytree(course.submitted(name, student), folder / "submitted" / student / name)
    measure(folder, f"nbgrader generate_assignment {name}")
    return measure(folder, f"nbgrader autograde {name}", f"nbgrader generate_feedback {name}")


def estimate_stock(folder: Path, simulated: Class, sample: int, students: int) -> Cost:
    """The line through one submission and the sample, so that starting up is counted once."""
    one, some = (time_stock(folder / str(n), simulated, n) for n in (1, sample))
    steps = (students - 1) / (sample - 1)
    return Cost(
        one.seconds + steps * (some.seconds - one.seconds),
        one.cpu_seconds + steps * (some.cpu_seconds - one.cpu_seconds),
        some.peak_bytes,
    )


def time_centroid(simulated: Class, students: int) -> Cost:
    course, name = simulated.course, simulated.name
    cost = measure(course.root, f"centroid grade {name}")
    # A time means nothing unless the grades are right.
    for each in student_results(course, name):
        tests = [m for m in each.marks if m.max_score and m.score is not None]
        lost = [
            m.cell for m in tests if m.score != m.max_score and (m.verdict or not each.verdicts)
        ]
        if each.holds or not tests or bool(lost) != (each.student.id in simulated.wrong):
            sys.exit(f"{each.student.id} was misjudged with the seed {course.seed}: {lost}")
    show(f"centroid, {students} submissions ({len(simulated.wrong)} wrong)", cost, students)
    return cost


def show(title: str, cost: Cost, students: int) -> None:
    print(
        f"{title}: {cost.seconds:.1f} s, {cost.seconds / students:.3f} s each "
        f"({cost.cpu_seconds / students:.3f} s of CPU), peak {cost.peak_bytes / 2**20:.0f} MiB",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", nargs="?", choices=CLASSES, default="kmeans")
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--large", type=int, default=0, help="also grade a class of this size")
    parser.add_argument(
        "--stock", type=int, default=13, help="how many of them stock grades, from 2 to all"
    )
    options = parser.parse_args()
    students, make = options.students, CLASSES[options.course]
    print(f"{options.course}: Python {sys.version.split()[0]}, {all_cores()} cores")
    with TemporaryDirectory() as scratch:
        simulated = make(Path(scratch, "class"), students)
        ours = time_centroid(simulated, students)
        again = measure(simulated.course.root, f"centroid grade {simulated.name}")
        print(f"again, with nothing changed: {again.seconds:.2f} s")
        if options.stock >= students:
            stock = time_stock(Path(scratch, "stock"), simulated, students)
            show("stock nbgrader, the same", stock, students)
        else:
            stock = estimate_stock(Path(scratch, "stock"), simulated, options.stock, students)
            show(f"stock nbgrader, estimated from the first {options.stock}", stock, students)
        print(
            f"speed-up: {stock.seconds / ours.seconds:.1f} times, "
            f"and {stock.cpu_seconds / ours.cpu_seconds:.1f} in CPU time"
        )
        if options.large:
            large = time_centroid(make(Path(scratch, "large"), options.large), options.large)
            print(
                f"from {students} to {options.large}: time a submission "
                f"{large.seconds / options.large / (ours.seconds / students) - 1:+.0%}, "
                f"peak memory {large.peak_bytes / ours.peak_bytes - 1:+.0%}"
            )


if __name__ == "__main__":
    main()
