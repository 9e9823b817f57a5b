"""The simulated class as Brightspace would hand it over: a zip of submissions and a grade file."""

import csv
import zipfile
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from pathlib import Path

from autograder.demo.simulation import SimulatedStudent, Work


def write_download(path: Path, works: Iterable[Work], due: datetime) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for work in works:
            if work.content is None:
                continue
            early = timedelta(minutes=10 + 97 * work.student.number % 4000)
            time = due + timedelta(hours=9) if work.mishap == "late" else due - early
            archive.writestr(f"{_folder(work.student, time)}/{work.file_name}", work.content)


def write_grade_file(path: Path, students: int, maximums: Mapping[str, int]) -> None:
    items = [f"{title} Points Grade <Numeric MaxPoints:{most}>" for title, most in maximums.items()]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Username", "Last Name", "First Name", *items, "End-of-Line Indicator"])
        for student in map(SimulatedStudent, range(1, students + 1)):
            blanks = [""] * len(items)
            writer.writerow([f"#{student.id}", student.last_name, student.first_name, *blanks, "#"])


def _folder(student: SimulatedStudent, time: datetime) -> str:
    when = f"{time:%b} {time.day}, {time.year} {time.hour % 12 or 12}{time:%M %p}"
    return f"{3000 + student.number}-80001 - {student.first_name} {student.last_name} - {when}"
