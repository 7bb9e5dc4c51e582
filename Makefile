# The Python version of .venv. uv finds that interpreter, or downloads it.
PYTHON ?= $(shell cat .python-version)
BIN := .venv/bin
UV := .venv-uv/bin/uv
# A virtual environment holds absolute paths, so a moved project, or a new Python, gets a new one.
SUFFIX := $(firstword $(shell (pwd -P; echo $(PYTHON)) | cksum))
INSTALLED := .venv/installed-$(SUFFIX)
INSTALL := $(UV) pip install --quiet --python $(BIN)/python

.PHONY: run test lint pretrained lock

run: $(INSTALLED)
	$(BIN)/snakemake --cores 8 $(ARGS)

test: lint .venv/pretrained
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint

# From the parent directory, where pyenv does not apply .python-version, which it may lack.
$(UV):
	cd .. && python3 -m venv --clear "$(CURDIR)/.venv-uv"
	.venv-uv/bin/python -m pip install --quiet $$(grep -o '^uv==[^ ]*' envs/requirements.lock)

# uv stops at a pyenv shim whose version is not selected, so pyenv is asked for the interpreter.
$(INSTALLED): envs/requirements.lock pyproject.toml | $(UV)
	test -e $@ || (cd .. && "$(CURDIR)/$(UV)" venv --quiet --no-project --clear --seed "$(CURDIR)/.venv" \
		--python "$$(pyenv prefix $(PYTHON) 2> /dev/null || echo $(PYTHON))")
	$(INSTALL) --compile-bytecode --no-deps --requirement envs/requirements.lock --editable .
	touch $@

pretrained: .venv/pretrained

.venv/pretrained: $(INSTALLED) envs/pretrained.lock
	$(INSTALL) --constraint envs/pretrained.lock torch transformers sentencepiece
	touch $@

# Keeps the pinned versions that are still allowed. `make lock ARGS=--upgrade` takes the latest.
LOCK := $(UV) pip compile --universal --no-header --no-annotate --quiet $(ARGS)
PROJECT := pyproject.toml --python-version $(shell cat .python-version)
STAMP = sed -i "s/^\# The lock's checksum.*/\# The lock's checksum, so that a new lock rebuilds this: $$(cksum < envs/$(1).lock)/" envs/$(2).yaml
lock: | $(UV)
	$(LOCK) $(PROJECT) --extra dev --extra slurm --output-file envs/requirements.lock
	$(LOCK) $(PROJECT) --extra dev --extra slurm --extra pretrained --constraint envs/requirements.lock --output-file envs/pretrained.lock
	$(LOCK) $(PROJECT) envs/tensorflow.in --constraint envs/requirements.lock --output-file envs/tensorflow.lock
	$(LOCK) envs/gensim.in --python $$(pyenv prefix 3.13 2> /dev/null || echo 3.13) --output-file envs/gensim.lock
	$(call STAMP,requirements,tickertone)
	$(call STAMP,pretrained,pretrained)
	$(call STAMP,gensim,gensim)
