"""An IPython shell that runs a cell statement by statement, and collects its outputs."""

import ast
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Self

from IPython.core.interactiveshell import InteractiveShell
from IPython.extensions.storemagic import StoreMagics
from traitlets.config import Config

from autograder.sandbox import leftovers
from autograder.sandbox.display import Formatter, Publisher, ResultHook, Stream
from autograder.sandbox.outputs import Output, Outputs, error
from autograder.sandbox.paths import Paths
from autograder.sandbox.salvage import salvage, syntax_tree

CELL_MAGIC = re.compile(r"\A(\s*)%%(\w+)(.*)")
# Magics, shell escapes, help, IPython's escapes at a line's start, pasted prompts and indents.
MAYBE_MAGIC = re.compile(r"[%!?]|^\s*([,;/]|>>>|\.\.\.|In \[|\[\w+\] In)|\A\s*^[ \t]", re.MULTILINE)
# These run their body as one statement, or in a scope of its own, which could lose a definition.
MEASURING = ("time", "timeit", "prun")
SCRATCH_ROOT = str(Path.home().parent)


class Shell(InteractiveShell):
    armed = False  # Whether an interrupt may raise now.
    out_of_memory = False
    outputs = Outputs(0)
    _output_bytes = 0
    _paths: Paths
    _announce: Callable[[int], None] | None = None  # Set until the cell's first statement runs.

    @classmethod
    def create(cls, output_bytes: int, paths: Paths) -> Self:
        # The history is kept by a thread, which would not survive a fork.
        config = Config({"HistoryManager": {"enabled": False}})
        shell = cls.instance(
            config=config,
            colors="nocolor",
            displayhook_class=ResultHook,
            display_pub_class=Publisher,
        )
        shell._output_bytes = output_bytes
        shell._paths = paths
        shell.register_magics(StoreMagics)
        leftovers.install(shell)
        return shell

    def execute(
        self,
        source: str,
        skip: list[int],
        keep_going: bool,
        muted: bool,
        announce: Callable[[int], None],
    ) -> list[Output]:
        """Runs a cell but for the statements in `skip`, and announces each before it starts."""
        self.outputs = Outputs(0 if muted else self._output_bytes)
        self._skip, self._keep_going, self._announce = skip, keep_going, announce
        if keep_going:
            source = CELL_MAGIC.sub(self._unwrapped, source)
        result = self.run_cell(source, store_history=True)
        nothing_ran = self._announce is not None
        if keep_going and nothing_ran and isinstance(result.error_before_exec, SyntaxError):
            self.run_cell(salvage(source, self.transform_cell))
        self._announce = None
        shown, self.outputs = self.outputs.finish(), Outputs(0)
        return [] if muted else shown

    def _unwrapped(self, magic: re.Match[str]) -> str:
        """Drops a cell magic that only watches its body run, or that is not installed here."""
        indent, name, arguments = magic.groups()
        watches = name in MEASURING or (name == "capture" and not arguments.strip())
        return indent if watches or not self.find_cell_magic(name) else magic[0]

    def transform_cell(self, raw_cell: str) -> str:
        """Looking for magics takes longer than running most cells, and plain Python has none."""
        # One word on its own may be a magic without its percent sign.
        if "\n" in raw_cell.strip() and (not MAYBE_MAGIC.search(raw_cell) or syntax_tree(raw_cell)):
            return raw_cell.removesuffix("\n") + "\n"
        return super().transform_cell(raw_cell)

    def should_run_async(self, raw_cell: str, **options: Any) -> bool:
        """IPython finds out by compiling the cell once more."""
        may_wait = "await" in raw_cell or "async" in raw_cell
        return may_wait and super().should_run_async(raw_cell, **options)

    def capture(self) -> None:
        sys.stdout, sys.stderr = Stream(self, "stdout"), Stream(self, "stderr")

    @contextmanager
    def interruptible(self, armed: bool = True) -> Iterator[None]:
        before, self.armed = self.armed, armed
        try:
            yield
        finally:
            self.armed = before

    async def run_ast_nodes(  # type: ignore[override]
        self, nodelist: list[ast.stmt], cell_name: str, interactivity: Any, **options: Any
    ) -> bool:
        announce, self._announce = self._announce, None
        if announce is None:  # A cell within a cell, as some magics run.
            return bool(await super().run_ast_nodes(nodelist, cell_name, interactivity, **options))
        if self._keep_going:
            nodelist = [part for node in nodelist for part in _one_by_one(node)]
        failed = False
        for index, node in enumerate(nodelist):
            if index in self._skip:
                failed = True
            else:
                announce(index)
                leftovers.prepare_for(node)
                shows = interactivity if node is nodelist[-1] or interactivity == "all" else "none"
                with self.interruptible():
                    failed |= await super().run_ast_nodes([node], cell_name, shows, **options)
            if failed and not self._keep_going:
                break
        # Figures are drawn after the last statement, and that can go wrong too.
        if _has_figures():
            announce(len(nodelist))
        if len(nodelist) in self._skip:
            close_figures()
        return failed

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        """Plain, and of the student's lines only. IPython's own takes a tenth of a second."""
        exception = exc_tuple[1] if exc_tuple else sys.exception()
        if exception is None:
            return
        self.out_of_memory |= isinstance(exception, MemoryError)
        if self.out_of_memory:
            return
        if hasattr(exception, "_render_traceback_"):
            lines = exception._render_traceback_()
        else:
            lines = _own_lines(exception)
        text = traceback.format_exception_only(exception)[-1].partition(": ")[2].rstrip()
        self.outputs.add(error(type(exception).__name__, text, lines))
        # Or the exception would hold on to all that an endless loop had piled up.
        traceback.clear_frames(exception.__traceback__)

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    showindentationerror = showsyntaxerror

    def _format_exception_for_storage(self, *_: Any, **__: Any) -> dict[str, Any]:
        return {}

    def _tee(self, channel: str) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()  # IPython would keep all that is printed, without limit.

    def init_display_formatter(self) -> None:
        self.display_formatter = Formatter(parent=self)
        self.configurables.append(self.display_formatter)

    def enable_matplotlib(self, gui: str | None = None) -> tuple[Any, Any]:
        """The backend is inline from the start, and stays so."""
        return None, "inline"

    def enable_gui(self, gui: str | None = None) -> None:
        """There is no screen."""

    def debugger(self, force: bool = False) -> None:
        """There is nobody to type."""

    def ask_exit(self) -> None:
        raise SystemExit

    def system(self, cmd: str) -> None:
        command = self._paths.in_command(self.var_expand(cmd, depth=1))
        self.user_ns["_exit_code"] = leftovers.run_command(command)

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        return super().getoutput(self._paths.in_command(cmd), split, depth + 1)


def _has_figures() -> bool:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return bool(pyplot and pyplot.get_fignums())


def close_figures() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def _one_by_one(node: ast.stmt) -> list[ast.stmt]:
    """In `import torch, math`, the lack of one module should not cost the other."""
    if not isinstance(node, ast.Import):
        return [node]
    return [ast.copy_location(ast.Import([name]), node) for name in node.names]


def _own_lines(exception: BaseException) -> list[str]:
    whole = traceback.TracebackException.from_exception(exception, lookup_lines=False)
    own = ("<ipython-input-", SCRATCH_ROOT)
    part: traceback.TracebackException | None = whole
    while part:
        part.stack[:] = [frame for frame in part.stack if frame.filename.startswith(own)]
        part = part.__cause__ or part.__context__
    return "".join(whole.format()).splitlines()
