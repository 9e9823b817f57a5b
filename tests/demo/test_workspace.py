import pytest

from autograder.demo.workspace import MANIFEST, fresh_folder
from autograder.errors import CentroidError


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)


def contents(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")} - {MANIFEST}


def test_a_second_run_removes_only_what_the_first_wrote(tmp_path):
    with pytest.raises(KeyboardInterrupt), fresh_folder(tmp_path):
        write(tmp_path, "source/mean/mean.ipynb", "gradebook.db", "reports/mean.html")
        raise KeyboardInterrupt
    write(tmp_path, "reports/mine.txt")
    for _ in range(2):
        with fresh_folder(tmp_path):
            assert contents(tmp_path) == {"reports", "reports/mine.txt"}


def test_a_folder_of_other_things_is_refused(tmp_path):
    write(tmp_path, "thesis.tex")
    with pytest.raises(CentroidError, match="not a demo"), fresh_folder(tmp_path):
        pass
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


@pytest.mark.parametrize("name", ["submitted/real/mean/mean.ipynb", "source/mean/mean.ipynb"])
def test_a_demo_that_now_holds_real_work_is_left_whole(tmp_path, name):
    with fresh_folder(tmp_path):
        write(tmp_path, "source/mean/mean.ipynb", "gradebook.db")
    write(tmp_path, name)
    (tmp_path / name).write_text("real work")
    before = contents(tmp_path)
    with pytest.raises(CentroidError, match="nothing was removed"), fresh_folder(tmp_path):
        pass
    assert contents(tmp_path) == before
