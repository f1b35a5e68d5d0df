PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
POOLS := $(notdir $(wildcard card_pools/*))
EFFORT ?= standard

.PHONY: report test quick-test lint bench

report: .venv/has-decklab
	@for pool in $(POOLS); do $(BIN)/decklab report $$pool --effort $(EFFORT) || exit; echo; done

test: .venv/has-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --quiet

quick-test: .venv/has-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --quiet -m "not slow"

lint: .venv/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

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
