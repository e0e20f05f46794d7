# Needs only Python 3.11 or later. Everything that it installs stays inside this folder.

PYTHON ?= python3
UV := $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)
# The compiled copy has an environment of its own, and uv rebuilds it whenever the source changes.
COMPILED := UV_PROJECT_ENVIRONMENT=.venv-compiled $(UV) run --frozen --no-editable
SOURCE := $(UV) run --frozen
# Each server and worker would otherwise compile every library anew.
unexport PYTHONDONTWRITEBYTECODE
PYTEST := pytest -q -n 2 --dist worksteal
QUICK := tests/rules tests/scene tests/missions tests/table tests/page tests/pocket tests/web tests/bots tests/test_record.py tests/test_docs.py

.PHONY: play site test test-pocket quick lint types format
.DELETE_ON_ERROR:

play: $(UV)
	@echo "Getting Space Maze ready. The first time, this takes a minute or two."
	@$(COMPILED) --no-dev spacemaze $(ARGS)

# The pocket edition: static files, in dist/site, and the compiled wheel for Pyodide beside it. This needs Node too.
# With SERVER=https://…, its "Invite friends" leads to that server. Only the command line sets it, as the name is a common one.
export SERVER =
site: build/pocket/libraries.json.xz
	$(SOURCE) --group site python -m tools.site.game
	$(SOURCE) python -m tools.site.build

build/pocket/libraries.json.xz: uv.lock package-lock.json tools/site/pack.py tools/site/in_pyodide.mjs | $(UV) node_modules
	rm -rf build/pocket
	$(UV) export --frozen --quiet --only-group pocket -o build/pocket/requirements.txt
	$(UV) pip install --quiet --target build/pocket/libraries -r build/pocket/requirements.txt --only-binary :all: \
		--python-version 3.14 --python-platform wasm32-pyemscripten_2026_0
	node tools/site/in_pyodide.mjs node_modules/pyodide/python_stdlib.zip tools/site/pack.py runtime

# Everything on the compiled package, then the modules that can be compiled once more as plain Python.
test: $(UV)
	@if command -v npm >/dev/null; then $(MAKE) -s node_modules && npm test --silent; fi
	$(COMPILED) $(PYTEST) $(ARGS)
	$(SOURCE) $(PYTEST) tests/rules tests/bots tests/scene -m "not long_search"

# Every test of the page that needs no server, in the pocket edition. `make test` runs only those marked `pocket` there.
test-pocket: $(UV) node_modules
	$(COMPILED) $(PYTEST) tests/browser --pocket $(ARGS)

# For daily work, on the source as it stands: no build, no server and no browser.
quick: $(UV) node_modules
	npm test --silent
	$(SOURCE) $(PYTEST) $(QUICK) $(ARGS)

lint: $(UV) node_modules
	$(SOURCE) ruff check
	$(SOURCE) ruff format --check
	$(SOURCE) mypy src
	$(SOURCE) lint-imports
	$(MAKE) -s types
	npx tsc
	npx biome ci

# The client's types are made from the shapes in Python, so the two cannot drift apart.
types: $(UV) node_modules
	@mkdir -p build
	$(SOURCE) python tools/page_types.py | npx json2ts --additionalProperties=false --ignoreMinAndMaxItems > build/protocol.d.ts

format: $(UV) node_modules
	$(SOURCE) ruff check --fix --exit-zero --silent
	$(SOURCE) ruff format
	npx biome check --write

node_modules: package-lock.json
	npm ci --silent
	@touch node_modules

.tools/bin/uv:
	$(PYTHON) tools/get_uv.py .tools
