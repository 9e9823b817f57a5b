"""The sections of the book that feedback sends a student to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Section:
    page: str
    chapter: str
    label: str
    title: str

    @property
    def path(self) -> str:
        """Where the section is, from the root of the published book."""
        return f"book/{self.page}.html#{self.label}"

    def __str__(self) -> str:
        return f'"{self.title}" in the chapter "{self.chapter}"'


_CHAPTERS = {
    ("mean", "The mean"): {
        "sum-over-count": "Sum over count",
        "each-coordinate": "Each coordinate on its own",
        "computing-the-mean": "Computing the mean",
    },
    ("best-center", "The best center"): {
        "squared-distances": "Adding up squared distances",
        "the-identity": "One identity",
    },
    ("limits", "What the result does not say"): {
        "absolute-deviations": "Absolute deviations lead to the median",
        "weights": "Weights lead to the weighted mean",
        "catching-slips": "Catching slips",
    },
    ("variance", "Variance, merging and rounding"): {
        "merging": "Merging two summaries",
        "rounding": "When rounding wins",
    },
    ("kmeans", "k-means"): {
        "two-steps": "The two steps",
        "stopping": "When to stop",
        "ties-and-empty-clusters": "Ties and empty clusters",
        "kmeans-plus-plus": "A better start: k-means++",
    },
    ("sstree", "Envelopes in an SS-tree"): {
        "envelope": "Updating the envelope",
        "split-axis": "The split axis",
        "pruning": "Search with pruning",
    },
    ("exam", "Exam practice"): {
        "pairwise-convention": "The pairwise convention",
    },
}

SECTIONS = {
    label: Section(page, chapter, label, title)
    for (page, chapter), titles in _CHAPTERS.items()
    for label, title in titles.items()
}


def see(label: str | None, book_url: str = "") -> str:
    """The line that sends a student to a section, with its address if the book has one."""
    if label is None:
        return ""
    section = SECTIONS[label]
    return f"See {section}." + (f"\n{book_url.rstrip('/')}/{section.path}" if book_url else "")
