PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The folder of public data sets; docs/data.md lists them.
DATA ?= ../shared/data
EMBEDDED := src/skillsift/embedded

.PHONY: demo test lint bench tagger linker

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

tagger: $(VENV)/.dev
	$(BIN)/skillsift train tagger $(DATA)/spans/skillspan/train.jsonl \
		--dev $(DATA)/spans/skillspan/dev.jsonl --restore-commas --epochs 7 \
		--licence Apache-2.0 -o $(EMBEDDED)/tagger --overwrite

linker: $(VENV)/.dev
	$(BIN)/skillsift train export-encoder --licence Apache-2.0 -o $(EMBEDDED)/encoder --overwrite
	$(BIN)/skillsift taxonomy build $(DATA)/esco/v1.2-labels-en.csv --labels-only \
		--name "ESCO v1.2" --licence "CC BY 4.0, European Commission; adapted" \
		-o $(EMBEDDED)/esco --overwrite

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -e .
	touch $@

$(VENV)/.dev: $(VENV)/.base
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet -e ".[dev,spark,train]"
	touch $@
