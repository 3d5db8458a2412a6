PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test test-lowest lint bench pictures peers

run: $(VENV)/run.installed
	$(BIN)/lmcore app $(FLAGS)

test: $(VENV)/dev.installed
	$(BIN)/pytest

test-lowest: .venv-lowest/lowest.txt
	$(MAKE) peers test VENV=.venv-lowest PINS="--requirement $<"

.venv-lowest/lowest.txt: requirements.txt
	mkdir -p $(@D)
	sed 's/>=/==/' $< > $@

lint: $(VENV)/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: peers
	$(BIN)/python -m benchmarks $(SUITES)

pictures: $(VENV)/dev.installed
	$(BIN)/python -m docs.make_pictures

peers: $(VENV)/dev.installed $(VENV)/peers.installed

$(VENV)/run.installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install $(PINS) --editable .
	touch $@

$(VENV)/%.installed: $(VENV)/run.installed
	$(BIN)/pip install $(PINS) --editable ".[$*]"
	touch $@
