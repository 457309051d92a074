# Each target does its own set-up, in .venv.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
CYTHON := $(shell find src -name '*.pyx' -o -name '*.pxd' -o -name '*.pxi')
CORE := $(CYTHON) $(shell find src -name '*.h')
# Many tests start a fresh Python, which must not compile the package anew each time.
unexport PYTHONDONTWRITEBYTECODE
ARGS ?= greedy random --games 10M

.PHONY: simulate test test-slow lint bench weights

simulate: $(VENV)/base.stamp
	$(BIN)/beastbar simulate $(ARGS)

test: $(VENV)/dev.stamp
	$(BIN)/pytest -q -n auto --dist loadgroup -m "not slow"

test-slow: $(VENV)/dev.stamp
	$(BIN)/pytest -q -n auto --dist loadgroup -m slow

lint: $(VENV)/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint $(CYTHON)
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/dev.stamp
	$(BIN)/pytest benches --benchmark-autosave --benchmark-compare --benchmark-columns=median --benchmark-group-by=name

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/base.stamp: pyproject.toml setup.py $(CORE) | $(BIN)/pip
	$(BIN)/pip install -q -e .
	touch $@

$(VENV)/dev.stamp: pyproject.toml setup.py $(CORE) | $(BIN)/pip
	$(BIN)/pip install -q --no-compile -e ".[dev]"
	touch $@ $(VENV)/base.stamp

weights: $(VENV)/base.stamp
	$(BIN)/python -m beastbar.bar.networks.shipping $(NETWORKS)
