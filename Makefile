PYTHON ?= python3
UV ?= uv
BIN := .venv/bin
READY := .venv/.installed

.PHONY: read build notebooks test lint browser lock

read: $(READY)
	$(BIN)/logitbook read

build: $(READY)
	$(BIN)/logitbook build

notebooks: $(READY)
	$(BIN)/logitbook notebooks notebooks --open

test: $(READY) browser
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

browser: $(READY)
	tools/install-browser.sh $(BIN)/python

# Keeps the versions already locked. To move them all, add UPGRADE=--upgrade.
lock:
	echo '-e .[dev]' | $(UV) pip compile - --quiet --output-file requirements.txt $(UPGRADE) \
		--universal --python-version 3.11 --prerelease disallow --no-annotate \
		--custom-compile-command 'make lock'

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt
	touch $@
