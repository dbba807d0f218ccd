# Rebuilds the embedded models: `make models`. src/skillsift/embedded/README.md describes them.
SKILLSIFT ?= $(BIN)/skillsift
EMBEDDED := src/skillsift/embedded
CORPUS := build/corpus
ESCO := $(DATA)/esco/v1.2-labels-en.csv
ONET := "$(DATA)/onet/Technology Skills.txt"

# The four transformers train on from those of version 0.1.0. Its models.mk says how they were made.
BASES := build/0.1.0/src/skillsift/embedded
BASE_COMMIT := 51b3471
# To try the recipe quickly: `make models EMBEDDED=scratch EPOCHS=1`.
epochs = $(or $(EPOCHS),$(1))

SHIPPED := --licence Apache-2.0 --overwrite
INDEXED := --labels-only --coarse --name "ESCO v1.2" --licence "CC BY 4.0, European Commission; adapted" \
	--overwrite
PHRASES := --phrases corpus/links/en.csv
ALL_PHRASES := $(PHRASES) --phrases corpus/links/da.csv \
	--phrases $(DATA)/esco/labels-de.csv --phrases $(DATA)/esco/labels-fr.csv
# The real postings are mostly lists. Without the written ones, a small tagger forgets how to read prose.
ENGLISH := $(DATA)/spans/skillspan/train.jsonl $(CORPUS)/real-sentences-en.jsonl $(CORPUS)/train-en.jsonl \
	--dev $(CORPUS)/real-dev-en.jsonl --restore-commas --terms $(ONET) --terms $(ESCO)
MULTILINGUAL := $(DATA)/spans/kompetencer/train.conll \
	$(foreach code,de fr da,$(CORPUS)/real-sentences-$(code).jsonl $(CORPUS)/train-$(code).jsonl) \
	$(foreach code,de fr da,--dev $(CORPUS)/real-dev-$(code).jsonl)

MODELS := line-breaks qualifiers tagger tagger-fast linker index linker-fast
MODELS += tagger-multilingual tagger-multilingual-fast linker-multilingual index-multilingual
MODELS += occupations occupation-coder
MODELS += hierarchy
.PHONY: models ranker $(MODELS)
.NOTPARALLEL:

models: $(MODELS) ranker

$(MODELS) ranker: | $(EMBEDDED)

$(EMBEDDED):
	mkdir -p $@

$(CORPUS): $(shell find corpus -type f -not -name '*.pyc') | $(VENV)/.dev
	$(BIN)/python -m corpus.build $(DATA) $@
	touch $@

$(BASES):
	mkdir -p build/0.1.0
	git archive $(BASE_COMMIT) src/skillsift/embedded | tar -x -C build/0.1.0

line-breaks:
	$(BIN)/python -m corpus.learn_line_breaks $(DATA) $(EMBEDDED)/line-breaks.json.gz

hierarchy:
	$(BIN)/python corpus/esco_hierarchy.py $(DATA) $(EMBEDDED)/hierarchy.json.gz

qualifiers: $(CORPUS)
	$(BIN)/python corpus/learn_qualifiers.py $(CORPUS) $(EMBEDDED)/qualifiers.npz

tagger: $(CORPUS) $(BASES)
	$(SKILLSIFT) train tagger $(ENGLISH) --base $(BASES)/$@ --cased --epochs $(call epochs,3) \
		--batch-size 32 --learning-rate 2.5e-4 --int8 $(SHIPPED) -o $(EMBEDDED)/$@

# The teacher's scores stay in the cache folder, under scores-v1, for any other student.
tagger-fast: $(CORPUS)
	$(SKILLSIFT) train tagger $(ENGLISH) --base $(EMBEDDED)/tagger --recurrent \
		--teacher $(EMBEDDED)/tagger --unlabelled $(CORPUS)/unlabelled-en.jsonl \
		--epochs $(call epochs,5) --batch-size 48 --learning-rate 5e-3 $(SHIPPED) -o $(EMBEDDED)/$@

linker: $(CORPUS) $(BASES)
	$(SKILLSIFT) train linker $(ESCO) $(PHRASES) --judged $(CORPUS)/judged-en.jsonl --unlinked $(ONET) \
		--base $(BASES)/encoder --index $(BASES)/esco --rehearse 0.2 --hold-out 400 \
		--epochs $(call epochs,2) --learning-rate 1e-4 --coarse $(SHIPPED) -o $(EMBEDDED)/encoder

index: $(CORPUS)
	$(SKILLSIFT) taxonomy build $(CORPUS)/esco-en.jsonl $(PHRASES) --phrases $(CORPUS)/phrases-en.jsonl \
		$(INDEXED) --linker $(EMBEDDED)/encoder -o $(EMBEDDED)/esco

linker-fast: $(CORPUS)
	$(BIN)/python -m skillsift.training.phrase_student $(EMBEDDED) $(call epochs,8) \
		$(CORPUS)/wordings-en.jsonl $(CORPUS)/unlabelled-en.jsonl

tagger-multilingual: $(CORPUS) $(BASES)
	$(SKILLSIFT) train tagger $(MULTILINGUAL) --base $(BASES)/$@ --freeze 0 --epochs $(call epochs,2) \
		--batch-size 32 --learning-rate 2.5e-4 --coarse $(SHIPPED) -o $(EMBEDDED)/$@

tagger-multilingual-fast: $(CORPUS)
	$(SKILLSIFT) train tagger $(MULTILINGUAL) --base $(EMBEDDED)/tagger-multilingual --recurrent \
		--teacher $(EMBEDDED)/tagger-multilingual --unlabelled $(CORPUS)/unlabelled-multilingual.jsonl \
		--epochs $(call epochs,4) --batch-size 48 --learning-rate 5e-3 $(SHIPPED) -o $(EMBEDDED)/$@

linker-multilingual: $(CORPUS) $(BASES)
	$(SKILLSIFT) train linker $(CORPUS)/esco-labels.jsonl $(ALL_PHRASES) \
		--judged $(CORPUS)/judged-multilingual.jsonl --base $(BASES)/encoder-multilingual \
		--index $(BASES)/esco-multilingual --rehearse 0.12 --freeze 6 --hold-out 1000 \
		--epochs $(call epochs,2) --learning-rate 1.5e-4 --coarse $(SHIPPED) \
		-o $(EMBEDDED)/encoder-multilingual

index-multilingual: $(CORPUS)
	$(SKILLSIFT) taxonomy build $(CORPUS)/esco-labels.jsonl $(ALL_PHRASES) \
		--phrases $(CORPUS)/phrases-multilingual.jsonl $(INDEXED) \
		--linker $(EMBEDDED)/encoder-multilingual -o $(EMBEDDED)/esco-multilingual

# It comes last, as it learns from what all the other models in the package make of postings.
ranker: $(CORPUS)
	$(BIN)/python -m skillsift.training.ranker $(CORPUS)/real-ranker.jsonl \
		$(CORPUS)/common.jsonl $(CORPUS)/judged-en.jsonl $(EMBEDDED)/$@

occupations:
	$(BIN)/python corpus/occupations/compile_catalogue.py $(DATA) $(EMBEDDED)/occupations

occupation-coder: $(CORPUS)
	$(BIN)/python corpus/occupations/train_coder.py $(DATA) $(CORPUS) $(EMBEDDED)/$@
