PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
POOLS := hallowed-grounds living-hell
EFFORT ?= standard

.PHONY: report test quick-test oldest-test lint bench

report: .venv/has-decklab
	@for pool in $(POOLS); do $(BIN)/decklab report $$pool --effort $(EFFORT) || exit; echo; done

test: .venv/has-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --quiet

quick-test: .venv/has-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --quiet -m "not slow"

# The tests again, with each dependency at the lowest version that pyproject.toml admits.
oldest-test:
	$(PYTHON) -m venv --clear .venv/oldest
	sed -n '/^dependencies/,/^dev/s/.*"\([a-z0-9-]*\)[^">]*>=\([0-9.]*\).*/\1==\2/p' pyproject.toml \
		> .venv/oldest/constraints.txt
	.venv/oldest/bin/pip install --quiet --constraint .venv/oldest/constraints.txt --editable ".[dev]"
	.venv/oldest/bin/pytest --numprocesses auto --maxprocesses 4 --quiet

lint: .venv/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Compares with the last release. ONLY="ladder judging" runs others, and ONLY=all every one.
bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ONLY)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-decklab: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable .
	@$(BIN)/python -m compileall -q toolkit
	@touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable ".[$*]"
	@$(BIN)/python -m compileall -q toolkit
	@touch $@
