PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
BUILD := $(BIN)/jupyter-book build . -W -n --keep-going

CHECK_VERSION := import sys; (3, 11) <= sys.version_info < (3, 14) or sys.exit(\
	"Centroid needs Python 3.11 to 3.13, and this is %d.%d. " % sys.version_info[:2] +\
	"Name another, as in: make demo PYTHON=python3.12")

.PHONY: demo book serve pdf bytecode test sweeps lint mutants benchmark lock

.venv/ready: requirements.txt pyproject.toml
	@$(BIN)/python -c '$(CHECK_VERSION)' 2>/dev/null || \
		{ $(PYTHON) -c '$(CHECK_VERSION)' && $(PYTHON) -m venv --clear .venv; }
	$(BIN)/python -m pip install --quiet --requirement requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

.DEFAULT_GOAL := demo

demo: book
	$(BIN)/centroid demo _demo --book-url http://127.0.0.1:$(PORT)

book: .venv/ready
	$(BUILD)

serve: book
	$(BIN)/python -m book.serve --port $(PORT)

pdf: .venv/ready
	$(BUILD) --builder pdflatex

# The tests start many commands, and each would compile these again where Python keeps no bytecode.
bytecode: .venv/ready
	$(BIN)/python -m compileall -q autograder coursework solutions

test: lint bytecode
	$(BIN)/pytest --numprocesses auto --dist loadfile -m "not sweep"

sweeps: bytecode
	$(BIN)/pytest --numprocesses auto --dist loadfile -m sweep

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

mutants: .venv/ready
	$(BIN)/python -m tests.mutants

benchmark: .venv/ready
	$(BIN)/python -m benchmarks.grading kmeans --stock 25
	$(BIN)/python -m benchmarks.grading first-year --stock 7
	$(BIN)/python -m benchmarks.grading adopted --stock 7
	$(BIN)/python -m benchmarks.commands
	$(BIN)/python -m benchmarks.profiling
	$(BIN)/python -m benchmarks.marking
	$(BIN)/python -m benchmarks.maths
	$(BIN)/python -m benchmarks.collecting
	$(BIN)/python -m benchmarks.keys
	$(BIN)/python -m benchmarks.book

lock: .venv/ready
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras \
		--no-header --no-annotate pyproject.toml --output-file requirements.txt
