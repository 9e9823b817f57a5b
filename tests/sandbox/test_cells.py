"""Cells give what a kernel would, and what people leave in them costs no answer."""

import base64
import io

import nbformat
import pytest
from nbclient import NotebookClient
from nbgrader.utils import determine_grade
from PIL import Image

from tests.sandbox.support import kinds, make_box, text, values

pytestmark = pytest.mark.sandbox

ORDINARY = [
    "x = 2",
    "x + 0.5",
    "x;",
    "_ + 1",
    "print('a'); print('b', end='')\nx",
    "1\n2\ny = 3",
    "assert x == 3, 'no'\nlater = 1",
    "later",
    "import sys\nprint('é', file=sys.stderr)",
    "import warnings\nwarnings.warn('careful')",
    "import logging\nlogging.warning('careful')",
    "import numpy as np\nnp.float64(0.5)",
    "np.array([1.0]) / 0",
    "def f(:\n    pass\nunreached = 1",
    "unreached",
    "  indented = 1\n  indented",
    "display(1)\n'text'",
    "from IPython.display import clear_output\nprint('gone')\nclear_output()\nprint('kept')",
    "import asyncio\nawait asyncio.sleep(0)\n1.5",
    "%%capture\nprint('quiet')\ncaptured = 4",
    "captured",
    "%%writefile helper.py\nvalue = 3",
    "import helper\nhelper.value",
    "%%writefile script.py\ndef twice(n): return 2 * n",
    "%run script.py\ntwice(2)",
    "import os\nos.environ['NBGRADER_EXECUTION']",
    "import sqlite3\ndb = sqlite3.connect('new.db')\ndb.execute('pragma journal_mode=wal')\n"
    "db.execute('create table t (n)')\ndb.execute('insert into t values (5)')\ndb.commit()\n"
    "sqlite3.connect('new.db').execute('select n from t').fetchall()",
    "from multiprocessing.pool import ThreadPool\nThreadPool(2).map(abs, [-1, -2])",
    "import multiprocessing as mp\ndef square(n): return n * n\n"
    "with mp.Pool() as pool: squares = pool.map(square, range(4))\nsquares",
    "from concurrent.futures import ProcessPoolExecutor\n"
    "with ProcessPoolExecutor(2) as pool: squares = list(pool.map(square, range(3)))\nsquares",
    "count, queue = mp.Value('i', 1), mp.Queue()\ndef work(): count.value += 1; queue.put(6)\n"
    "worker = mp.Process(target=work)\nworker.start(), worker.join()\ncount.value, queue.get()",
    "kept = [8]\n%store kept\ndel kept\n%store -r kept\nkept",
    "%%writefile go.sh\n#!/bin/sh\necho went",
    "lines = !chmod +x go.sh && ./go.sh\nlines",
    "open('do.sh', 'w').write('echo did')\nos.chmod('do.sh', 0o755)\nos.popen('./do.sh').read()",
    "%run other.ipynb\nfrom_other",
    "import json\nlen(json.load(open('other.ipynb'))['cells'])",
    "lines = !echo one; echo two\nlines",
    "import matplotlib.pyplot as plt\nplt.plot([1, 2]);",
    "plt.plot([1, 2])\nplt.show()\nprint(__name__)",
    "print(sys.getrecursionlimit())",
    "raise SystemExit(1)",
    "",
    "None",
]


def summary(outputs):
    """What does not depend on paths and timing. Nothing is scored after an error."""
    summaries = []
    for output in outputs:
        if output["output_type"] == "error":
            return [*summaries, output["ename"]]
        if output["output_type"] == "stream":
            summaries.append(output["text"] if output["name"] == "stdout" else "stderr")
        else:
            data = output["data"]
            summaries.append((output["output_type"], data["text/plain"], "image/png" in data))
    return summaries


def score(outputs):
    tags = {"grade": True, "solution": False, "points": 5, "grade_id": "test"}
    cell = nbformat.v4.new_code_cell(metadata={"nbgrader": tags})
    cell.outputs = nbformat.from_dict(outputs)
    nbformat.validate(nbformat.v4.new_notebook(cells=[cell]))
    return determine_grade(cell)[0]


def test_outputs_and_scores_are_those_of_a_real_kernel(box, tmp_path, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")  # As `nbgrader autograde` does.
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    other = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("from_other = 2")])
    nbformat.write(other, tmp_path / "other.ipynb")
    real = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in ORDINARY])
    resources = {"metadata": {"path": str(tmp_path)}}
    NotebookClient(real, allow_errors=True, coalesce_streams=True, resources=resources).execute()
    with box.run(ORDINARY, {"other.ipynb": tmp_path / "other.ipynb"}) as session:
        for ours, theirs in zip(session.cells, real.cells, strict=True):
            assert summary(ours.outputs) == summary(theirs.outputs), theirs.source
            assert score(ours.outputs) == score(theirs.outputs), theirs.source


LEFTOVERS = [
    "%pip install no-such-package",
    "%conda install -y numpy",
    "!pip install --upgrade numpy",
    "import sys\n!{sys.executable} -m pip install numpy",
    "!apt-get install -y graphviz",
    "!ls -l && cat",
    "from google.colab import drive, files\ndrive.mount('/content/drive')\nfiles.upload()",
    "import google.colab",
    "from google.colab.patches import cv2_imshow",
    *(f"%matplotlib {backend}" for backend in ("", "inline", "notebook", "widget", "qt", "tk")),
    "%config InlineBackend.figure_format = 'retina'",
    "%load_ext autoreload\n%autoreload 2",
    "%time 1",
    "%pdb on",
    "%%time",
    "breakpoint()",
    "import pdb; pdb.set_trace()",
    "import warnings; warnings.warn('careful')",
    "import asyncio\nawait asyncio.sleep(0)",
    "len?",
    "help(len)",
    "import sys; sys.stdout.close()",
]
FAILURES = [
    "input('Name? ')",
    "import getpass; getpass.getpass()",
    "exit()",
    "quit()",
    "import sys; sys.exit(3)",
    "raise KeyboardInterrupt",
    "import no_such_package",
    "open('/content/drive/data.csv')",
    "%no_such_magic",
    "# Timed\n%%time",
    "def deep(): deep()\ndeep()",
    "class Odd(Exception):\n    def __str__(self): 1 / 0\nraise Odd",
    "return 1",
    "print 'hello'",
    "x = (1,",
    "def broken(:\n    pass",
    "if True:\nprint(1)",
    "s = 'unclosed",
    "x = “curly”",
    "<<<<<<< HEAD",
]


@pytest.mark.parametrize("keep_going", [False, True])
@pytest.mark.parametrize("leftover", LEFTOVERS)
def test_a_leftover_is_no_error(box, leftover, keep_going):
    with box.run([f"{leftover}\ndef f(): return 1"], keep_going=keep_going) as session:
        assert "error" not in [output["output_type"] for output in session.cells[0].outputs]
        assert values(session, "f()") == [1]


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_is_shown_and_spares_the_definitions_around_it(box, failure):
    cell = f"def f(): return 1\n{failure}\ndef g(): return 2"
    with box.run([cell], keep_going=True) as session:
        assert "error" in [output["output_type"] for output in session.cells[0].outputs]
        assert values(session, "f()", "g()") == [1, 2]


def test_salvage_keeps_whole_statements_and_their_line_numbers(box):
    cell = '''\
%matplotlib inline
oops oops
@staticmethod
def f():
    return """
def not_this(): pass
"""
try:
    1 / 0
except ZeroDivisionError:
    caught = [
1,
]
def g(): pass
'''
    with box.run([cell], keep_going=True) as session:
        found = values(
            session, "type(f).__name__", "not_this", "caught", "g.__code__.co_firstlineno"
        )
    assert found == ["staticmethod", "NameError", [1], 14]


@pytest.mark.parametrize("keep_going", [False, True])
def test_a_module_written_by_a_cell_is_imported_as_it_now_stands(box, keep_going):
    cells = [
        "import importlib.util\nimportlib.util.find_spec('mine')",
        "%%writefile mine.py\nvalue = 1",
        "import mine\nfirst = mine.value",
        "%%writefile mine.py\nvalue = 2",
        "importlib.reload(mine)",
        "%run mine",
    ]
    with box.run(cells, keep_going=keep_going) as session:
        assert values(session, "first", "mine.value", "value") == [1, 2, 2]


def test_a_supplied_script_stays_executable(box, tmp_path):
    (tmp_path / "go.sh").write_text("echo went")
    (tmp_path / "go.sh").chmod(0o755)
    with box.run(["!./go.sh"], {"go.sh": tmp_path / "go.sh"}) as session:
        assert text(session.cells[0]) == "went\n"


def test_what_a_forked_worker_prints_is_shown(box):
    cell = (
        "import multiprocessing as mp\np = mp.Process(target=print, args='a')\np.start()\np.join()"
    )
    with box.run([cell]) as session:
        assert text(session.cells[0]) == "a\n"


def test_forks_draw_different_numbers_and_the_same_ones_in_each_run(box):
    cell = """
import multiprocessing, random, numpy as np
def draw(_): return random.random(), np.random.default_rng().random()
with multiprocessing.Pool(1, maxtasksperchild=1) as pool: draws = pool.map(draw, range(2), 1)
"""
    runs = []
    for _ in range(2):
        with box.run([cell]) as session:
            runs += values(session, "draws")
    assert runs[0] == runs[1]
    assert all(first != second for first, second in zip(*runs[0], strict=True))


def test_a_font_that_the_grader_lacks_writes_nothing_to_stderr(box):
    with box.run(
        ["import matplotlib.pyplot as plt\nplt.title('平均', family='Arial');"]
    ) as session:
        assert kinds(session.cells[0]) == ["display_data"]


def test_asking_whether_this_is_colab_gets_no(box):
    cell = "try:\n    import google.colab\n    colab = True\nexcept ImportError:\n    colab = False"
    with box.run([cell]) as session:
        assert values(session, "colab") == [False]


def test_shell_escapes_and_raw_descriptors_reach_their_own_cell(box):
    cells = [
        "word = 'two'\nprint('one')\n!echo {word}\nprint('three')",
        "import os\nos.write(1, b'raw \\xff');",
        "os.system('echo wrong >&2');",
        "pass",
    ]
    with box.run(cells) as session:
        assert values(session, "os.write(1, b'hidden case')", "print('hidden case')") == [11, None]
        assert [text(cell) for cell in session.cells] == [
            "one\ntwo\nthree\n",
            "raw �",
            "wrong\n",
            "",
        ]
        assert kinds(session.cells[2]) == ["stderr"]


def test_students_have_their_libraries_threads_and_folder(box):
    cell = """
import shutil, subprocess, sys, tempfile
from concurrent.futures import ThreadPoolExecutor
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
iris = load_iris().data
total = KMeans(3, n_init=10).fit(iris).inertia_
pd.DataFrame(iris).to_csv("iris.csv")
rows = len(pd.read_csv(shutil.copy2("iris.csv", tempfile.mkdtemp())))
with ThreadPoolExecutor(8) as pool:
    distances = list(pool.map(lambda n: cdist([[0, 0]], [[3 * n, 4 * n]]).item(), range(3)))
printed = subprocess.check_output([sys.executable, "-c", "print(6 * 7)"], text=True)
"""
    with box.run([cell]) as session:
        assert session.cells[0].outputs == []
        found = values(session, "round(total, 2)", "rows", "distances", "printed")
    assert found == [78.85, 150, [0, 5, 10], "42\n"]


def test_runs_repeat_exactly(box, quick_box):
    cell = """
import os, random, numpy as np
print(random.random(), np.random.rand(), np.random.default_rng().random(), hash("a"), object())
print(os.getcwd(), np.random.default_rng().random() != np.random.default_rng().random())
"""
    with box.run([cell]) as first, quick_box.run([cell]) as second:
        assert first.cells == second.cells
        assert "True" in text(first.cells[0])
        assert values(first, "np.random.rand()") == values(first, "np.random.rand()")


def test_a_traceback_shows_only_the_students_lines(box):
    with box.run(["import numpy as np\nnp.linalg.inv([[0]])"]) as session:
        traceback = "\n".join(session.cells[0].outputs[0]["traceback"])
    assert "np.linalg.inv([[0]])" in traceback
    assert traceback.count("File ") == 1


def picture_size(box, cell):
    with box.run(
        [f"import matplotlib.pyplot as plt\nplt.plot([1], label='a')\n{cell};"]
    ) as session:
        picture = session.cells[0].outputs[0]["data"]["image/png"]
    return Image.open(io.BytesIO(base64.b64decode(picture))).size


def test_the_empty_axes_of_a_plot_that_failed_are_not_drawn(box):
    cells = ["import matplotlib.pyplot as plt", "plt.plot(absent)\nplt.xlabel('x');"]
    with box.run([*cells, "1 / 0\nplt.plot([1]);"], keep_going=True) as session:
        drawn = ["image/png" in cell.outputs[-1]["data"] for cell in session.cells[1:]]
    assert drawn == [False, True]


def test_a_plot_that_fits_is_drawn_as_it_stands(box):
    assert picture_size(box, "plt.legend(), plt.title('t'), plt.xlabel('x')") == (640, 480)


@pytest.mark.parametrize(
    "cell",
    [
        "plt.legend(loc=(2, 0))",
        "plt.yticks([1], ['long ' * 20])",
        "plt.xlabel('long ' * 40)",
        "plt.title('long ' * 40)",
        "plt.suptitle('long ' * 40)",
        "plt.text(0.2, 1, 'far')",
    ],
)
def test_what_lies_outside_the_figure_is_not_cut_off(box, cell):
    assert picture_size(box, cell)[0] > 700


def test_a_first_submission_gives_what_a_later_one_does(tmp_path):
    (tmp_path / "helper.py").write_text("import matplotlib.pyplot as plt\nplt.plot([1, 2])")
    files = {"helper.py": tmp_path / "helper.py"}
    cells = ["import helper", "import urllib\nurllib.request.__name__", "1 / 0"]
    with make_box() as box:
        with box.run(cells, files) as first:
            assert kinds(first.cells[0]) == ["display_data"]
        with box.run(["import matplotlib"]):
            pass
        with box.run(cells, files) as later:
            assert later.cells == first.cells


def test_the_server_never_imports_a_students_module(tmp_path):
    (tmp_path / "planted.py").write_text(f"open('{tmp_path}/ran', 'w')")
    files = dict.fromkeys(["matplotlib.py"], tmp_path / "planted.py")
    with make_box() as box:
        for cell in ("1", "import matplotlib"):
            with box.run([cell], files):
                pass
    assert not (tmp_path / "ran").exists()


def test_nothing_that_could_hold_a_script_comes_back(box):
    cell = """
from IPython.display import HTML, SVG, Javascript, Markdown
script = "<script>alert(1)</script>"
display(HTML(script), Markdown(script), Javascript("alert(1)"), SVG(f"<svg>{script}</svg>"))
display({"image/png": '"><script>alert(1)</script>', "text/html": script}, raw=True)
"""
    with box.run([cell]) as session:
        assert kinds(session.cells[0]) == ["display_data"] * 5
        assert "alert" not in str(session.cells)
