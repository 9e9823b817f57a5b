"""Building the book and serving it on loopback, for the tests and the benchmark."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = sorted(f"book/{path.stem}.html" for path in (ROOT / "book").glob("*.md"))


def build(output, *options):
    """Builds the book as the Makefile does, but into `output/_build`."""
    command = [Path(sys.executable).with_name("jupyter-book"), "build", ROOT, *options]
    command += ["-W", "-n", "--keep-going", "--path-output", output]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]


def page_with(site, text):
    return next(page for page in PAGES if text in (site / page).read_text("utf-8"))


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *message):
        pass


@contextmanager
def serve(folder):
    handler = partial(QuietHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
