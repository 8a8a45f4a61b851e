#!/bin/sh
# Usage: in-new-venv.sh SOURCE PACKAGES PYTEST_ARGUMENT...
#
# Installs SOURCE, a wheel or anything else that pip takes, into a new virtual environment outside the
# checkout, and runs pytest there. PACKAGES lists, with colons, the folders of PySpark and the rest.
# FERROBLAS_TEST_LAUNCHER may name a command to run pytest under.
set -eu
tests=$(cd "$(dirname "$0")" && pwd)
source=$1 packages=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python3 -m venv "$work/venv"
"$work/venv/bin/pip" install --quiet --disable-pip-version-check "$source"
site=$("$work/venv/bin/python" -c 'import site; print(site.getsitepackages()[0])')
echo "$packages" | tr : '\n' >"$site/packages.pth"
cp -r "$tests"/*.py "$tests/scenes" "$work"
cd "$work"
${FERROBLAS_TEST_LAUNCHER:-} "$work/venv/bin/python" -m pytest -v -rs --durations=5 --basetemp="$work/tmp" "$@"
