# Rebuilds the embedded models: `make models`. src/skillsift/embedded/README.md describes them.
SKILLSIFT ?= $(BIN)/skillsift
EMBEDDED := src/skillsift/embedded
CORPUS := build/corpus
ESCO := $(DATA)/esco/v1.2-labels-en.csv
ONET := "$(DATA)/onet/Technology Skills.txt"
SKILLSPAN := $(DATA)/spans/skillspan
KOMPETENCER := $(DATA)/spans/kompetencer

SHIPPED := --int8 --licence Apache-2.0 --overwrite
VARIED := --restore-commas --terms $(ONET) --terms $(ESCO)
INDEXED := --labels-only --name "ESCO v1.2" --licence "CC BY 4.0, European Commission; adapted" \
	--overwrite
PHRASES := --phrases corpus/links/en.csv
ALL_PHRASES := $(PHRASES) --phrases corpus/links/da.csv \
	--phrases $(DATA)/esco/labels-de.csv --phrases $(DATA)/esco/labels-fr.csv
MULTILINGUAL := sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
WORDS := $(foreach language,en de fr da,$(CORPUS)/words-$(language).jsonl \
	$(CORPUS)/train-$(language).jsonl)

MODELS := tagger linker index tagger-multilingual linker-multilingual index-multilingual
.PHONY: models $(MODELS)
.NOTPARALLEL:

models: $(MODELS)

$(CORPUS): $(shell find corpus -type f -not -name '*.pyc') | $(VENV)/.dev
	$(BIN)/python corpus/build.py $(DATA) $@
	touch $@

tagger: $(CORPUS)
	$(SKILLSIFT) train tagger $(SKILLSPAN)/train.jsonl $(CORPUS)/train-en.jsonl \
		--dev $(SKILLSPAN)/dev.jsonl --dev $(CORPUS)/dev-en.jsonl $(VARIED) --gate \
		--epochs 6 --batch-size 24 --learning-rate 2e-4 $(SHIPPED) -o $(EMBEDDED)/tagger

linker: $(CORPUS)
	$(SKILLSIFT) extract $(CORPUS)/train-en.jsonl --language en --overwrite -o build/mined.jsonl
	$(SKILLSIFT) train linker $(ESCO) $(PHRASES) --mined build/mined.jsonl --unlinked $(ONET) \
		--hold-out 400 --epochs 2 $(SHIPPED) -o $(EMBEDDED)/encoder

index:
	$(SKILLSIFT) taxonomy build $(ESCO) $(PHRASES) $(INDEXED) \
		--linker $(EMBEDDED)/encoder -o $(EMBEDDED)/esco

build/multilingual-MiniLM-L%: $(CORPUS)
	rm -rf $@
	$(SKILLSIFT) train shrink $(WORDS) --base $(MULTILINGUAL) --subwords 28000 --keep-layers $* -o $@

tagger-multilingual: build/multilingual-MiniLM-L8
	$(SKILLSIFT) train tagger $(SKILLSPAN)/train.jsonl $(KOMPETENCER)/train.conll \
		$(foreach language,de fr da,$(CORPUS)/train-$(language).jsonl) \
		$(foreach language,de fr da,--dev $(CORPUS)/dev-$(language).jsonl) \
		--dev $(KOMPETENCER)/dev.conll --base $< --restore-commas --freeze 0 \
		--epochs 4 --batch-size 24 --learning-rate 2.5e-4 $(SHIPPED) -o $(EMBEDDED)/$@

linker-multilingual: build/multilingual-MiniLM-L12
	$(SKILLSIFT) train linker $(CORPUS)/esco-labels.jsonl $(ALL_PHRASES) --unlinked $(ONET) \
		--base $< --freeze 6 --hold-out 1000 --epochs 2 --learning-rate 2e-4 $(SHIPPED) \
		-o $(EMBEDDED)/encoder-multilingual

index-multilingual:
	$(SKILLSIFT) taxonomy build $(ESCO) $(ALL_PHRASES) $(INDEXED) \
		--linker $(EMBEDDED)/encoder-multilingual -o $(EMBEDDED)/esco-multilingual
