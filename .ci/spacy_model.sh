#!/usr/bin/env bash
# Install spaCy's English pipeline, which PyPI lacks, from conda-forge into a virtual environment.
set -euo pipefail

python=${1:?usage: .ci/spacy_model.sh VENV}/bin/python
packages=$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
spacy=$("$python" -c 'from importlib.metadata import version; print(version("spacy"))')
# A pipeline loads only in the minor version of spaCy that it was made for.
series=$(cut -d. -f1,2 <<<"$spacy")

if compgen -G "$packages/en_core_web_sm-$series.*-info" >/dev/null; then
  exit 0
fi
if ! command -v micromamba >/dev/null; then
  echo "This needs micromamba. Without it: $python -m spacy download en_core_web_sm" >&2
  exit 1
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The package is pure Python and data, so it is taken from the download folder, and the
# environment that conda would make for it is thrown away.
CONDA_PKGS_DIRS=$scratch/packages micromamba create --yes --quiet --no-deps \
  --prefix "$scratch/unused" --override-channels --channel conda-forge \
  "spacy-model-en_core_web_sm=$series" python
rm -rf "$packages"/en_core_web_sm "$packages"/en_core_web_sm-*
find "$scratch/packages" -path '*/site-packages/en_core_web_sm*' -prune \
  -exec cp -R {} "$packages" \;
"$python" -c 'import en_core_web_sm; en_core_web_sm.load()'
