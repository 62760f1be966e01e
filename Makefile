PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The emulator needs an older DuckDB than ghnet does.
EMULATOR := $(VENV)/emulator
COMPILE := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate

.PHONY: install demo test test-bigquery lint benchmark benchmark-scale benchmark-export benchmark-graph benchmark-explore benchmark-mentions benchmark-libraries benchmark-api lock

install: $(VENV)/.runtime

demo: $(VENV)/.runtime
	$(BIN)/ghnet demo

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --dist loadfile --ignore tests/bigquery

test-bigquery: $(VENV)/.dev $(EMULATOR)/.installed
	GHNET_TEST_EMULATOR=$(EMULATOR) $(BIN)/pytest -n 2 --dist loadfile tests/bigquery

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
	$(BIN)/python -m benchmarks.load "$(EVENTS)" $(GIGABYTES)

benchmark-scale: $(VENV)/.runtime
	$(BIN)/python -m benchmarks.scale

benchmark-export: $(VENV)/.runtime
	$(BIN)/python -m benchmarks.export

benchmark-graph: $(VENV)/.runtime
	$(BIN)/python -m benchmarks.graph

benchmark-mentions: $(VENV)/.runtime
	$(BIN)/python -m benchmarks.mentions

benchmark-libraries: $(VENV)/.benchmark
	$(BIN)/python -m benchmarks.libraries

# Needs Chromium.
benchmark-explore: $(VENV)/.dev
	$(BIN)/python -m benchmarks.explore

# Needs GHNET_TEST_DATA.
benchmark-api: $(VENV)/.dev
	$(BIN)/python -m benchmarks.api_calls

# Needs uv.
lock:
	$(COMPILE) pyproject.toml --extra all --group dev -o requirements/dev.txt
	$(COMPILE) pyproject.toml --extra explore -c requirements/dev.txt -o requirements/runtime.txt
	$(COMPILE) pyproject.toml -c requirements/dev.txt --group benchmark -o requirements/benchmark.txt
	$(COMPILE) --group emulator -o requirements/emulator.txt

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(EMULATOR)/.installed: requirements/emulator.txt | $(BIN)/python
	$(PYTHON) -m venv $(EMULATOR)
	$(EMULATOR)/bin/python -m pip install --quiet --require-hashes --no-deps -r $<
	touch $@

$(VENV)/.%: requirements/%.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --require-hashes --no-deps -r $<
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@
