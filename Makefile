PYTHON = python3
LANGUAGE = es
PORT = 8000
BIN = .venv/bin
BENCHMARKS = $(basename $(notdir $(shell grep -l '^if __name__' benchmarks/*.py)))
PYTEST = OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses=auto --maxprocesses=8 --dist=worksteal

# Without cached bytecode, every subprocess of a test would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow lint bench neural resources

demo: .venv/installed
	@$(BIN)/lexeval demo --language $(LANGUAGE) --port $(PORT)

# TESTS selects tests whether or not they are slow.
test: resources
	$(PYTEST) $(or $(TESTS),-m 'not slow')

test-slow: resources
	$(PYTEST) -m slow $(TESTS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# A benchmark that fails does not stop the others.
bench: resources
	@status=0; for script in $(BENCHMARKS:%=benchmarks/%.py); do \
	  echo; echo "== $$script"; $(BIN)/python $$script || status=1; \
	done; exit $$status

neural: .venv/installed
	$(BIN)/pip install --editable '.[neural]'

resources: .venv/installed-dev
	@for language in es en fr; do $(BIN)/lexeval resources install $$language || exit 1; done

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	  { echo "LexEval needs Python 3.11 or newer. Name one with: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --editable .
	@touch $@

.venv/installed-dev: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --editable '.[dev]'
	@touch .venv/installed $@
