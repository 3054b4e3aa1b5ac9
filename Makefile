# Each target sets up what it needs in .venv, with the versions in constraints.txt.
PYTHON ?= python3
RUNS ?= 10
BIN := .venv/bin

.PHONY: play test lint bench fuzz docs messages

play: .venv/play.done
	@$(BIN)/python -m compileall -q sw_console
	@$(BIN)/sw-console $(ARGS)

test: .venv/test.done
	@$(BIN)/python -m compileall -q sw_console
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: .venv/test.done .venv/lint.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/test.done
	@$(BIN)/python -m compileall -q sw_console
	$(BIN)/python -m benchmarks $(ARGS)

fuzz: .venv/test.done
	for run in $$(seq $(RUNS)); do word=$$(date +%s); echo "FUZZ=$$word"; FUZZ=$$word $(BIN)/python -m pytest -q -n auto $(ARGS) || exit; done

docs: .venv/test.done
	$(BIN)/python -m tools.reference
	$(BIN)/python -m tools.picture docs/console.png

messages: .venv/test.done
	$(BIN)/python -m tools.messages missing

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("sw-console needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/play.done: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/%.done: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	@touch $@
