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

TRAIN = $(BIN)/python -m training.train_
# A network, a seed and the steps. It goes on from the pass before, and draws the hard cases too.
again = $(TRAIN)$(1) --start vision/models/$(1).onnx --seed $(2) --steps $(3)

# glibc would hand each step's large tensors back to the system, and then fault them in again.
train: export MALLOC_TRIM_THRESHOLD_ = 4000000000
train: export MALLOC_MMAP_THRESHOLD_ = 1000000000
train: $(VENV)/.installed-dev
	$(INSTALL) --group train
	$(TRAIN)proposer
	$(call again,proposer,2,4000)
	$(call again,proposer,3,45000)
	$(TRAIN)cells
	$(call again,cells,2,18000)
	$(call again,cells,3,24600)
	$(call again,cells,4,35000) --output training/runs/cells.onnx
	$(BIN)/python -m training.blend vision/models/cells.onnx training/runs/cells.onnx
	$(TRAIN)clues
	$(TRAIN)chaos
	$(call again,chaos,2,11000)
	$(BIN)/python -m training.corpus out/fitting --seed 2 --count 150
	$(BIN)/python -m training.fit_sure out/fitting/*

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
