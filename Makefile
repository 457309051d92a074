# Each target does its own set-up, in .venv.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
CYTHON := $(shell find src -name '*.pyx' -o -name '*.pxd' -o -name '*.pxi')
CORE := $(CYTHON) $(shell find src -name '*.h')
# Many tests start a fresh Python, which must not compile the package anew each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: simulate web test test-slow lint lint-page bench weights arena-weights
.PRECIOUS: $(VENV)/%.extra

simulate: $(VENV)/quick
	$(BIN)/beastbar simulate $(or $(ARGS),greedy random --games 10M)

web: $(VENV)/web.extra
	$(BIN)/beastbar web $(ARGS)

test: $(VENV)/dev.extra
	$(BIN)/pytest -q -rfEs -n auto --dist loadgroup -m "not slow"

test-slow: $(VENV)/dev.extra node_modules
	$(BIN)/pytest -q -rfEs -n auto --dist loadgroup -m slow

lint: $(VENV)/dev.extra
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint $(CYTHON)
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: node_modules
	npm run --silent lint

node_modules: package.json
	npm install --silent --no-audit
	touch $@

bench: $(VENV)/dev.extra
	$(BIN)/pytest benches --benchmark-autosave --benchmark-compare --benchmark-columns=median --benchmark-group-by=name

weights: $(VENV)/built
	$(BIN)/python -m beastbar.bar.networks.shipping $(NETWORKS)

arena-weights: $(VENV)/built
	$(BIN)/python -m beastbar.arena.learning.strong

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

# A quick build has only this machine's kernel. A whole one serves as well.
$(VENV)/quick: pyproject.toml setup.py $(CORE) | $(BIN)/pip
	rm -f $(VENV)/built && find src -name '*.so' -delete
	BEASTBAR_QUICK=1 $(BIN)/pip install -q --no-compile -e .
	touch $@

$(VENV)/built: pyproject.toml setup.py $(CORE) | $(BIN)/pip
	rm -f $(VENV)/quick && find src -name '*.so' -delete
	$(BIN)/pip install -q --no-compile -e .
	touch $@ $(VENV)/quick

# pip finds beastbar installed, so it adds the extra's packages and builds nothing.
$(VENV)/%.extra: $(VENV)/built
	$(BIN)/pip install -q --no-compile "beastbar[$*]"
	touch $@
