#!/usr/bin/env bash
# Installs what the site's build needs under .tools/: Quarto, unless it is on PATH, and the scripts that the pages load.
set -euo pipefail
cd "$(dirname "$0")/.."
if ! command -v quarto >/dev/null && [ ! -x .tools/quarto/bin/quarto ]; then
  command -v micromamba >/dev/null || { echo "Install Quarto from https://quarto.org/docs/get-started/ and run this again." >&2; exit 1; }
  micromamba create --yes --quiet --prefix "$PWD/.tools/quarto" --channel conda-forge quarto
fi
if [ ! -d .tools/web/node_modules/katex ]; then
  command -v npm >/dev/null || { echo "Install Node.js 26 from https://nodejs.org and run this again." >&2; exit 1; }
  mkdir -p .tools/web
  npm install --silent --prefix .tools/web --no-save --ignore-scripts katex@0.19.16 requirejs@2.3.8 @jupyter-widgets/html-manager@1.0.15
fi
