# Each target sets up what it needs in .venv, with the versions in constraints.txt.
PYTHON ?= python3
RUNS ?= 10
BIN := .venv/bin
PAGE_TOOLS := @biomejs/biome@2.6.12 typescript@5.9.3

.PHONY: play test lint lint-page bench fuzz docs messages

play: .venv/play.done
	@$(BIN)/python -m compileall -q sw_console
	@$(BIN)/sw-console $(ARGS)

test: .venv/test.done
	@$(BIN)/python -m compileall -q sw_console
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

lint: .venv/test.done .venv/lint.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: .venv/page.done
	.venv/page/node_modules/.bin/biome ci sw_console/web/page
	.venv/page/node_modules/.bin/tsc --project jsconfig.json

bench: .venv/test.done
	@$(BIN)/python -m compileall -q sw_console
	$(BIN)/python -m benchmarks $(ARGS)

fuzz: .venv/test.done
	for run in $$(seq $(RUNS)); do word=$$(date +%s); echo "FUZZ=$$word"; FUZZ=$$word $(BIN)/python -m pytest -q -n auto $(ARGS) || exit; done

docs: .venv/test.done
	$(BIN)/python -m tools.reference
	$(BIN)/python -m tools.picture

messages: .venv/test.done
	$(BIN)/python -m tools.messages missing

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("sw-console needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/play.done: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/page.done: Makefile | $(BIN)/pip
	npm install --silent --no-save --no-package-lock --no-audit --no-fund --prefix .venv/page $(PAGE_TOOLS)
	@touch $@

.venv/%.done: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	@touch $@
