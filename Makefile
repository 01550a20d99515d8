PYTHON ?= python3
# nbdev's commands call each other by name.
DEV := PATH="$(CURDIR)/.venv/bin:$$PATH"

.PHONY: demo test lint export lab bench

demo: .venv/.library
	.venv/bin/python -m intervalshrink

test: .venv/.dev
	$(DEV) pytest

lint: .venv/.dev
	$(DEV) ruff check
	$(DEV) ruff format --check
	$(DEV) mypy

export: .venv/.dev
	$(DEV) ruff format nbs
	$(DEV) nbdev-clean
	$(DEV) nbdev-export

lab: .venv/.lab
	$(DEV) jupyter lab nbs

bench: .venv/.dev
	bash benchmarks/install_peers.sh
	.venv/bin/python -m benchmarks $(CASES)

.venv/bin/python:
	$(PYTHON) -m venv .venv

.venv/.library: pyproject.toml | .venv/bin/python
	.venv/bin/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | .venv/bin/python
	.venv/bin/pip install --quiet --editable '.[dev]'
	touch $@

.venv/.lab: .venv/.dev
	.venv/bin/pip install --quiet jupyterlab
	touch $@
