"""Making a gradebook: nbgrader's tables, and the little that we add to them."""

from pathlib import Path

from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbgrader.api import Base
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import URL, create_engine

from autograder.course.gradebook import Gradebook
from autograder.errors import CentroidError

_ADDITIONS = """
CREATE TABLE IF NOT EXISTS centroid_record (id TEXT PRIMARY KEY, record TEXT NOT NULL);

-- Marks and comments on a cell that left the source notebook, in case it comes back.
CREATE TABLE IF NOT EXISTS centroid_shelf (
    notebook_id TEXT, cell TEXT, manual_score FLOAT, extra_credit FLOAT, manual_comment TEXT,
    PRIMARY KEY (notebook_id, cell)
);

-- Without these, finding one submission's rows reads the whole class's.
CREATE INDEX IF NOT EXISTS centroid_grades ON grade (notebook_id);
CREATE INDEX IF NOT EXISTS centroid_comments ON comment (notebook_id);
CREATE INDEX IF NOT EXISTS centroid_notebooks ON submitted_notebook (assignment_id);
"""


def prepare_gradebook(path: Path) -> None:
    # nbgrader would stamp a new gradebook by running `alembic`, which need not be on the PATH.
    migrations = ScriptDirectory(ALEMBIC_DIR)
    is_new = not path.exists()
    engine = create_engine(URL.create("sqlite", database=str(path)))
    with engine.begin() as connection:
        context = MigrationContext.configure(connection)
        if is_new:
            Base.metadata.create_all(connection)
            context.stamp(migrations, "head")
        is_current = context.get_current_revision() == migrations.get_current_head()
    engine.dispose()
    if not is_current:
        raise CentroidError(f"{path} is from an older nbgrader. Run: nbgrader db upgrade")
    with Gradebook.open(path) as book:
        book.db.executescript(_ADDITIONS)
