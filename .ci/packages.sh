#!/usr/bin/env bash
# Run the main job from outside the checkout, with the wheel and with an install from git.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

check_install() {
  (cd "$scratch" && "$1/bin/python" "$root/.ci/check_install.py" "$root/examples/postings.jsonl")
}

python3 -m venv "$scratch/from-git"
"$scratch/from-git/bin/pip" install --quiet "git+file://$root"
check_install "$scratch/from-git"

"$scratch/from-git/bin/pip" wheel --quiet --no-deps --wheel-dir "$scratch/dist" .
wheel=$(echo "$scratch"/dist/*.whl)
echo "The wheel has $(stat -c %s "$wheel") bytes."
test "$(stat -c %s "$wheel")" -lt 95000000

# The wheel gets the oldest version that it allows of each dependency; the rest had the newest.
python3 -m venv "$scratch/from-wheel"
python3 .ci/oldest_versions.py >"$scratch/oldest.txt"
"$scratch/from-wheel/bin/pip" install --quiet --constraint "$scratch/oldest.txt" "$wheel"
check_install "$scratch/from-wheel"
