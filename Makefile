PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test lint bench reference

demo: .venv/.installed
	$(BIN)/lexdb demo

test: .venv/.dev
	$(BIN)/python -m pytest -q -n 2 --dist loadfile

# mypy and import-linter cannot follow the package-dir mapping, so they are shown the packages as they are installed.
lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/typed && mkdir -p build/typed
	cp -R lexdb bench scripts build/typed && cp -R cli examples migrations sql build/typed/lexdb
	cd build/typed && ../../$(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../../.mypy_cache lexdb bench scripts
	cd build/typed && ../../$(BIN)/lint-imports ../../pyproject.toml --no-cache --no-logo

bench: .venv/.dev
	$(BIN)/python -m bench

reference: .venv/.installed
	$(BIN)/python scripts/command_reference.py > docs/commands.md

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[dev]"
	touch $@ .venv/.installed
