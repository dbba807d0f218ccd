PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The folder of public data sets; docs/data.md lists them.
DATA ?= ../shared/data

.PHONY: demo test lint bench

demo: $(VENV)/.base
	$(BIN)/skillsift extract examples/postings.jsonl

test: $(VENV)/.dev
	SKILLSIFT_DATA=$(DATA) $(BIN)/pytest

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks $(DATA) $(ONLY)

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -e .
	touch $@

$(VENV)/.dev: $(VENV)/.base
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet -e ".[dev,linguistics,llm,report,server,spark,train]"
	touch $@

include models.mk
