#!/usr/bin/env bash
# Installs the peers under .tools/. Each gets the newest Python for which it has a build.
set -euo pipefail
cd "$(dirname "$0")/.."
command -v micromamba >/dev/null || { echo "Install micromamba (https://mamba.readthedocs.io), which installs the peers." >&2; exit 1; }

# install FOLDER CONDA_PACKAGES [PIP_PACKAGE...]
install() {
  local prefix="$PWD/.tools/$1"
  [ -f "$prefix/installed" ] && return
  micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge $2
  [ $# -gt 2 ] && "$prefix/bin/python" -m pip install --quiet "${@:3}"
  touch "$prefix/installed"
}

install r r-glmnet
install adelie "python=3.12 pip" adelie 'numpy<2'
install peers "python=3.14 pip" catboost statsforecast scikit-learn
