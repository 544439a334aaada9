PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
CONSTRAINTS ?= constraints.txt

.PHONY: demo test test-lowest constraints lint lint-page format fonts train samples clean

demo: $(VENV)/.installed
	$(BIN)/akari solve samples/photo.jpg -o out/photo-solved.png
	@echo "The solved picture is out/photo-solved.png"

test: $(VENV)/.installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(PYTEST_FLAGS)

test-lowest: out/lowest.txt
	$(MAKE) test VENV=out/lowest CONSTRAINTS=$<

constraints:
	rm -rf out/newest
	$(MAKE) out/newest/.installed-dev VENV=out/newest CONSTRAINTS=
	echo "# The versions that CI tests. 'make constraints' renews them." >constraints.txt
	out/newest/bin/python -m pip freeze --exclude-editable >>constraints.txt

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Biome, tsc and unit tests, for the page's JavaScript. It alone needs Node.
lint-page:
	npm install --silent --no-audit --no-fund
	npm run --silent check

format: $(VENV)/.installed-dev
	$(BIN)/python .ci/write_keywords.py
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# Debian's fonts, for training. Needs root.
fonts:
	apt-get install --yes --no-install-recommends $$(cat training/font-packages.txt)

# Each later pass goes on from the one before, and draws the hard cases too.
first = --checkpoint training/runs/$(1)-first.pt --output training/runs/$(1)-first.onnx
second = --start training/runs/$(1)-first.onnx --seed 2
kept = --checkpoint training/runs/$(1)-second.pt --output training/runs/$(1)-second.onnx
third = --start training/runs/$(1)-second.onnx --seed 3

# glibc would hand each step's large tensors back to the system, and then fault them in again.
train: export MALLOC_TRIM_THRESHOLD_ = 4000000000
train: export MALLOC_MMAP_THRESHOLD_ = 1000000000
train: $(VENV)/.installed-dev
	$(INSTALL) --group train
	$(BIN)/python -m training.train_proposer $(call first,proposer)
	$(BIN)/python -m training.train_proposer $(call second,proposer) --steps 4000
	$(BIN)/python -m training.train_cells $(call first,cells)
	$(BIN)/python -m training.train_cells $(call second,cells) $(call kept,cells) --steps 18000
	$(BIN)/python -m training.train_cells $(call third,cells) --steps 24600
	$(BIN)/python -m training.corpus out/fitting --seed 2 --count 150
	$(BIN)/python -m training.fit_sure out/fitting/*
	$(BIN)/python -m training.train_chaos $(call first,chaos)
	$(BIN)/python -m training.train_chaos $(call second,chaos) --steps 11000

samples: $(VENV)/.installed
	$(BIN)/python -m training.make_samples

clean:
	rm -rf .venv node_modules out build dist *.egg-info

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --editable .
	touch $@

# pip knows dependency groups from 25.1 on.
$(VENV)/.installed-dev: pyproject.toml $(CONSTRAINTS)
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) "pip>=25.1"
	$(INSTALL) $(addprefix --constraint ,$(CONSTRAINTS)) --editable . --group dev
	touch $@ $(VENV)/.installed

# Each dependency's lower bound as a pin, without the extras, which a constraint may not have.
out/lowest.txt: pyproject.toml
	mkdir -p out
	sed -nE '/^dependencies/,/^]/ s/^ *"([^">[]*)[^">]*>=([^",]*).*/\1==\2/p' $< >$@
