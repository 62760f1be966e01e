PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
COMPILE := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate pyproject.toml

.PHONY: install demo test lint benchmark lock

install: $(VENV)/.runtime

demo: $(VENV)/.runtime
	$(BIN)/ghnet demo

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --dist loadfile

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	mkdir -p target/lint && cp profiles.yml.example target/lint/profiles.yml
	GHNET_WORKSPACE=target/lint $(BIN)/sqlfluff lint models tests/dbt
	$(BIN)/sqlfluff lint --templater raw --dialect bigquery exporter

# EVENTS is a folder of archive hours; see docs/performance.md.
benchmark: $(VENV)/.benchmark
	$(BIN)/python -m benchmarks.load "$(EVENTS)"

# Needs uv.
lock:
	$(COMPILE) --extra bigquery --group dev -o requirements/dev.txt
	$(COMPILE) -c requirements/dev.txt -o requirements/runtime.txt
	$(COMPILE) -c requirements/dev.txt --group benchmark -o requirements/benchmark.txt

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.%: requirements/%.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --require-hashes --no-deps -r $<
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@
