PYTHON ?= python3
BIN := .venv/bin
UV := $(or $(shell command -v uv),.tools/uv/bin/uv)

.PHONY: setup kernels lint test bench

setup: $(UV)
	$(UV) sync --locked --python $(PYTHON)

.tools/uv/bin/uv:
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet uv

# Recompiles only the kernels that changed, which is quicker than `make setup`.
kernels:
	$(BIN)/python setup.py --quiet build_ext --inplace

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint
	$(BIN)/pytest -n 2

# `make bench ONLY=thulla` runs one file of benchmarks/.
ONLY ?= $(patsubst benchmarks/bench_%.py,%,$(wildcard benchmarks/bench_*.py))
bench: setup
	@status=0; for name in $(ONLY); do $(BIN)/python -m benchmarks.bench_$$name || status=1; done; exit $$status
