#!/usr/bin/env bash
# Installs the peers. R with glmnet goes under .tools/, and so does adelie, which needs NumPy 1.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ ! -x .tools/r/bin/Rscript ]; then
  command -v micromamba >/dev/null || { echo "Install micromamba (https://mamba.readthedocs.io), which installs R." >&2; exit 1; }
  micromamba create --yes --quiet --prefix "$PWD/.tools/r" --channel conda-forge r-glmnet
fi
if [ ! -f .tools/adelie/installed ]; then
  .venv/bin/python -m venv .tools/adelie
  .tools/adelie/bin/pip install --quiet adelie 'numpy<2'
  touch .tools/adelie/installed
fi
# statsforecast asks for an old pandas, which its models on arrays do not need.
pandas=$(.venv/bin/pip list --format freeze | grep '^pandas==')
.venv/bin/pip install --quiet catboost statsforecast
.venv/bin/pip install --quiet --no-warn-conflicts "$pandas"
