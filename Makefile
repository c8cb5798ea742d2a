PYTHON ?= python3
UV ?= uv
BIN := .venv/bin
READY := .venv/.installed
ESLINT := tools/eslint/node_modules/eslint/bin/eslint.js
LOWEST := _build/lowest
PLATFORMS := x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-msvc \
	x86_64-manylinux_2_28 aarch64-manylinux_2_28

.PHONY: read build notebooks quick test lint lowest browser python lock

read: $(READY)
	$(BIN)/logitbook read

build: $(READY)
	$(BIN)/logitbook build

notebooks: $(READY)
	$(BIN)/logitbook notebooks notebooks --open

quick: lint browser python
	$(BIN)/pytest -n auto -m "not build"

# Firefox and WebKit are tested as Debian packages them. Elsewhere, pytest says what it left out.
test: browser python
	$(BIN)/pytest -n auto $(if $(wildcard /usr/bin/firefox-esr),,-m "not other_browsers")

lint: $(READY) $(ESLINT)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-logo
	$(BIN)/deptry lib book/exercises
	$(BIN)/node $(ESLINT) --config tools/eslint/config.mjs benchmarks book lib tests
	$(BIN)/mypy

# Every test, with the oldest version that pyproject.toml allows of each dependency.
lowest: browser python
	$(UV) venv --quiet --clear --seed --python 3.11 $(LOWEST)
	$(UV) pip compile pyproject.toml --quiet --extra pdf --resolution lowest-direct \
		--python $(LOWEST) --output-file $(LOWEST)/versions.txt
	$(UV) pip install --quiet --python $(LOWEST) -r $(LOWEST)/versions.txt -e ".[dev]"
	$(LOWEST)/bin/pytest -n auto -m "not locked"

# Python for the book's pages. An install fetches it too, but goes on if it cannot.
python: $(READY)
	$(BIN)/python tools/fetch_python.py

browser: $(READY)
	tools/install-browser.sh $(BIN)/python

# Keeps the versions already locked, and fails if a platform lacks a wheel for one.
# To move them all, add UPGRADE=--upgrade.
lock:
	echo '-e .[dev]' | $(UV) pip compile - --quiet --output-file requirements.txt $(UPGRADE) \
		--universal --python-version 3.11 --prerelease disallow --no-annotate \
		--custom-compile-command 'make lock'
	for platform in $(PLATFORMS); do for python in 3.11 3.13; do \
		grep -v '^-e' requirements.txt | MACOSX_DEPLOYMENT_TARGET=13.5 $(UV) pip compile - --quiet \
			--no-deps --only-binary :all: --python-platform $$platform --python-version $$python \
			> /dev/null || exit 1; \
	done; done

$(ESLINT): tools/eslint/package-lock.json | $(READY)
	cd tools/eslint && PATH="$(CURDIR)/$(BIN):$$PATH" npm ci --ignore-scripts
	touch $@

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt
	touch $@
