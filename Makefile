PYTHON ?= python3
BIN := .venv/bin
UV := $(or $(shell command -v uv),.tools/uv/bin/uv)
# Container images often set this. Every service would then compile its libraries at each start.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install setup demo kernels stubs proto lint test chaos bench

# Only what the product needs to run. `--inexact` leaves whatever `make setup` has installed.
install: $(UV)
	$(UV) sync --locked --no-dev --inexact --python $(PYTHON)

setup: $(UV)
	$(UV) sync --locked --python $(PYTHON)
	@$(BIN)/python -c 'from emptyseat.tools.stack.nats_binary import nats_server; nats_server()'

demo: install
	$(BIN)/emptyseat demo

.tools/uv/bin/uv:
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet uv

# Recompiles only the kernels that changed, which is quicker than `make setup`.
kernels:
	$(BIN)/python setup.py --quiet build_ext --inplace

# To mypy, a kernel that is cimported is the same module as one that is imported.
STUBS := typings/cython/cimports
stubs:
	@rm -rf $(STUBS)/emptyseat
	@for kernel in $$(cd services && find emptyseat -name '*.pxd' | sed 's/.pxd$$//'); do \
		module=$$(echo $$kernel | tr / .); \
		grep -rqF --include='*.py' "cimports.$$module " services || continue; \
		mkdir -p $(STUBS)/$$(dirname $$kernel); \
		echo "from $$module import *  # noqa: F403" >$(STUBS)/$$kernel.pyi; \
	done

PROTOC = $(BIN)/python -m grpc_tools.protoc -I proto --python_out=$(1) --pyi_out=$(1) \
	--grpc_python_out=$(1) proto/emptyseat/dealer_api/v1/dealer.proto

proto:
	$(call PROTOC,services)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	@rm -rf build/proto && mkdir -p build/proto && $(call PROTOC,build/proto)
	@diff -r -x '__*' build/proto/emptyseat/dealer_api/v1 services/emptyseat/dealer_api/v1 \
		|| { echo "The generated gRPC code is out of date: run make proto"; exit 1; }

# One more process than cores, since tests also wait for leases and clocks.
test: lint
	$(BIN)/pytest -n 3 --dist worksteal

chaos: setup
	$(BIN)/pytest -m chaos

# The archive on PostgreSQL, which is fetched if it's missing, and its kills on both databases.
.PHONY: test-postgresql
test-postgresql: setup
	$(BIN)/pytest tests/archiver -m 'postgresql or chaos' --timeout 600

.PHONY: test-containers check-release
test-containers: setup
	$(BIN)/pytest -n 2 --containers

check-release: setup node_modules/.package-lock.json
	$(BIN)/pytest -n 2 --dist loadfile compatibility

.PHONY: client client-types browser check-client check-scenarios check-csharp
node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

client: node_modules/.package-lock.json
	npm run --silent build

client-types: install node_modules/.package-lock.json
	node clients/typescript/scripts/generate.js
	$(BIN)/python 'clients/csharp/Tools~/generate.py'

PORT ?= 8000
browser: install client
	@node examples/browser/dist/backend/start.js --port $(PORT)

check-client: setup node_modules/.package-lock.json
	node clients/typescript/scripts/generate.js --check
	npm run --silent lint
	npm test --silent
	$(BIN)/pytest tests/clients/check_typescript.py

# Each scenario must fail on the TypeScript client with its fault put back.
check-scenarios: setup node_modules/.package-lock.json
	npx tsc --build tests/typescript
	$(BIN)/pytest -s tests/clients/check_scenarios.py

# The first run also fetches the .NET SDK and Mono.
check-csharp: setup
	$(BIN)/mypy 'clients/csharp/Tools~/generate.py'
	$(BIN)/pytest tests/clients/check_csharp.py

.PHONY: check-deploy check-cluster deploy-files
# The first run also fetches the tools and compiles the wheel, hence the long timeout.
check-deploy: setup
	$(BIN)/pytest deploy/checks --timeout 1200

# It needs root on Debian. The first run also builds the images and the guest.
check-cluster: setup
	hash buildah mmdebstrap mke2fs qemu-system-x86_64 socat || { apt-get update -qq && \
		apt-get install -y -qq --no-install-recommends buildah mmdebstrap e2fsprogs qemu-system-x86 socat; }
	$(BIN)/pytest deploy/cluster -v -s --durations 0 --timeout 5400

deploy-files: setup
	$(BIN)/python -m deploy.generate

# The seed and the number of hands decide every byte of the weights.
.PHONY: weights tarot-weights
weights: setup
	$(BIN)/python -m benchmarks.train_shipped

tarot-weights: setup
	$(BIN)/python -m emptyseat.builtin.tarot.training --seed 1 --hands 1050000 \
		--out services/emptyseat/builtin/tarot/bots/master/weights.bin

.PHONY: schemas pins check-wheel check-image fuzz
schemas:
	$(BIN)/emptyseat schemas schemas

pins:
	$(BIN)/python -m tests.builtin.test_pinned_play
	UPDATE_PINS=1 $(BIN)/pytest -q tests/coordinator/test_scripted_tables.py

check-wheel: $(UV)
	UV=$(abspath $(UV)) PYTHON=$(PYTHON) .ci/check-wheel

check-image:
	.ci/check-image

# The checked kernels and atheris stay in build/fuzz, apart from the usual ones.
FUZZ_TARGETS ?= cards moves records views learned
FUZZ_SECONDS ?= 120
FUZZ = PYTHONPATH=build/fuzz/lib:build/fuzz/atheris UBSAN_OPTIONS=abort_on_error=1 $(BIN)/python
fuzz: setup
	$(UV) pip install --quiet --python $(BIN)/python --target build/fuzz/atheris 'atheris>=3'
	EMPTYSEAT_BOUNDS_CHECKS=1 $(BIN)/python setup.py --quiet build \
		--build-base build/fuzz --build-lib build/fuzz/lib
	for target in $(FUZZ_TARGETS); do $(FUZZ) -m tests.fuzz.harness $$target build/fuzz/corpus \
		-max_total_time=$(FUZZ_SECONDS) -max_len=16384 -timeout=60 || exit; done

# `make bench ONLY=thulla` runs one file of benchmarks/.
ONLY ?= $(patsubst benchmarks/bench_%.py,%,$(wildcard benchmarks/bench_*.py))
bench: setup
	@status=0; for name in $(ONLY); do $(BIN)/python -m benchmarks.bench_$$name || status=1; done; exit $$status
