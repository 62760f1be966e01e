PYTHON ?= python3
VENV ?= .venv
DEMO ?= ghnet-demo
BIN := $(VENV)/bin
# Each file stays on one worker, since its tests share workspaces. A shuffled order of files is kept.
PYTEST := $(BIN)/pytest --dist loadfile $(if $(GHNET_TEST_SHUFFLE),--no-loadscope-reorder)
# The emulator needs an older DuckDB than ghnet does.
EMULATOR := $(VENV)/emulator
COMPILE := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate

.PHONY: install install-dev demo test test-slow test-bigquery test-real-data test-git require-real-data lint docs benchmark benchmark-build benchmark-waiting benchmark-scale benchmark-commands benchmark-export benchmark-rules benchmark-waves benchmark-replication benchmark-graph benchmark-explore benchmark-mentions benchmark-history benchmark-lines benchmark-libraries benchmark-api benchmark-sync benchmark-clickhouse lock

install: $(VENV)/.runtime

install-dev: $(VENV)/.dev $(EMULATOR)/.installed

demo: $(VENV)/.runtime
	$(BIN)/ghnet demo --out "$(DEMO)"

# Each test belongs to one of the next four targets; see docs/development.md.
test: $(VENV)/.dev
	$(PYTEST) -n auto --ignore tests/bigquery -m "not slow and not real_data"

test-slow: $(VENV)/.dev
	$(PYTEST) -n auto --ignore tests/bigquery -m "slow and not real_data"

test-bigquery: $(VENV)/.dev $(EMULATOR)/.installed
	GHNET_TEST_EMULATOR=$(EMULATOR) $(PYTEST) -n 2 tests/bigquery -m "not real_data"

test-real-data: require-real-data $(VENV)/.dev $(EMULATOR)/.installed
	GHNET_TEST_EMULATOR=$(EMULATOR) $(PYTEST) -n auto -m real_data

# Those of the tests above that run git, for trying another git that is first on the path.
test-git: $(VENV)/.dev
	$(PYTEST) -n auto tests/history tests/libraries/test_mining.py -m "not real_data"

# Without the data pytest would skip every one of those tests, and succeed.
require-real-data:
	@test -d "$$GHNET_TEST_DATA" || { echo "Set GHNET_TEST_DATA to the folder of real data. See docs/development.md." >&2; exit 1; }

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno lint --no-config --rules-include=eqeqeq,no-eval,no-self-compare exporter/ghnet/explore/static
	$(BIN)/lint-imports --no-logo
	mkdir -p target/lint && cp profiles.yml.example target/lint/profiles.yml
	GHNET_WORKSPACE=target/lint $(BIN)/sqlfluff lint models tests/dbt
	$(BIN)/sqlfluff lint --templater jinja exporter

# Writes the pages of the reference that come from declarations. A test fails if one is out of date.
docs: $(VENV)/.runtime
	$(BIN)/python scripts/document_marts.py
	$(BIN)/python scripts/document_options.py

# EVENTS is a folder of archive hours; see benchmarks/README.md.
benchmark: $(VENV)/.benchmark
	$(BIN)/python -m benchmarks.load "$(EVENTS)" $(GIGABYTES)

benchmark-build: $(VENV)/.runtime
	$(BIN)/python -m benchmarks.build "$(EVENTS)" $(MILLIONS)

# EVENTS is a folder with one repository's events.
benchmark-waiting: $(VENV)/.runtime
	$(BIN)/python -m benchmarks.waiting "$(EVENTS)"

benchmark-commands: $(VENV)/.dev
	$(BIN)/python -m benchmarks.commands

benchmark-scale: $(VENV)/.runtime
	$(BIN)/python -m benchmarks.scale

benchmark-export: $(VENV)/.runtime
	$(BIN)/python -m benchmarks.export
	$(BIN)/python -m benchmarks.large_export

benchmark-rules: $(VENV)/.runtime
	$(BIN)/python -m benchmarks.rules

# EVENTS is a folder with one repository's events over twelve years.
benchmark-waves: $(VENV)/.runtime
	$(BIN)/python -m benchmarks.waves "$(EVENTS)"

# The same EVENTS, and optionally a CLONE of that repository.
benchmark-replication: $(VENV)/.runtime
	$(BIN)/python -m benchmarks.replication "$(EVENTS)" $(CLONE)

benchmark-graph: $(VENV)/.runtime
	$(BIN)/python -m benchmarks.graph

benchmark-mentions: $(VENV)/.runtime
	$(BIN)/python -m benchmarks.mentions

benchmark-history: $(VENV)/.benchmark
	$(BIN)/python -m benchmarks.history

# CLONE is a repository with its contents. GIT2NET is, optionally, a Python that has git2net.
benchmark-lines: $(VENV)/.runtime
	$(BIN)/python -m benchmarks.lines "$(CLONE)" $(GIT2NET)

benchmark-libraries: $(VENV)/.benchmark
	$(BIN)/python -m benchmarks.libraries

# Needs Chromium.
benchmark-explore: $(VENV)/.dev
	$(BIN)/python -m benchmarks.explore
	$(BIN)/python -m benchmarks.slider

benchmark-api: require-real-data $(VENV)/.dev
	$(BIN)/python -m benchmarks.api_calls

benchmark-sync: $(VENV)/.dev
	$(BIN)/python -m benchmarks.sync

benchmark-clickhouse: $(VENV)/.dev
	$(BIN)/python -m benchmarks.clickhouse_source

# Needs uv.
lock:
	$(COMPILE) pyproject.toml --extra all --group dev -o requirements/dev.txt
	$(COMPILE) pyproject.toml --extra explore -c requirements/dev.txt -o requirements/runtime.txt
	$(COMPILE) pyproject.toml -c requirements/dev.txt --group benchmark -o requirements/benchmark.txt
	$(COMPILE) --group emulator -o requirements/emulator.txt

$(BIN)/python:
	@$(PYTHON) requirements/check_python.py
	$(PYTHON) -m venv $(VENV)

$(EMULATOR)/.installed: requirements/emulator.txt | $(BIN)/python
	@$(BIN)/python requirements/check_python.py
	$(BIN)/python -m venv $(EMULATOR)
	$(EMULATOR)/bin/python -m pip install --quiet --require-hashes --no-deps -r $<
	touch $@

$(VENV)/.%: requirements/%.txt pyproject.toml | $(BIN)/python
	@$(BIN)/python requirements/check_python.py
	$(BIN)/python -m pip install --quiet --require-hashes --no-deps -r $<
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@
