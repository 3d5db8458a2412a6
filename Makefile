PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench pictures peers

run: .venv/run.installed
	$(BIN)/lmcore app $(FLAGS)

test: .venv/dev.installed
	$(BIN)/pytest

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: peers
	$(BIN)/python -m benchmarks $(SUITES)

pictures: .venv/dev.installed
	$(BIN)/python -m docs.make_pictures

peers: .venv/dev.installed .venv/peers.installed

.venv/run.installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --editable .
	touch $@

.venv/%.installed: .venv/run.installed
	$(BIN)/pip install --editable ".[$*]"
	touch $@
