#!/usr/bin/env bash
# Installs the linters and test runners that the `tools` tests drive, once for each set of versions.
# Prints only the folders to put on the PATH:
#   tools=$(bash scripts/install-check-tools.sh) && export PATH="$tools:$PATH"
set -euo pipefail
exec 3>&1 1>&2

PYTEST=9.2.0
RUFF=0.17.8
ESLINT=10.17.0
JEST=30.5.2
MOCHA=12.0.3

root=$(cd "$(dirname "$0")/.." && pwd)
cache="$root/.cache/check-tools"
wanted="pytest $PYTEST, ruff $RUFF, eslint $ESLINT, jest $JEST, mocha $MOCHA in $cache"

install_debian() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

command -v go >/dev/null || install_debian golang-go

# The stamp is written last, so an install that was cut short starts again.
if [[ ! -f "$cache/stamp" || $(<"$cache/stamp") != "$wanted" || ! -x "$cache/python/bin/python" ]]; then
  python3 -c "import ensurepip" 2>/dev/null || install_debian python3-venv
  rm -rf "$cache"
  python3 -m venv "$cache/python"
  "$cache/python/bin/pip" install --quiet --disable-pip-version-check "pytest==$PYTEST" "ruff==$RUFF"
  npm install --prefix "$cache/node" --ignore-scripts --no-audit --no-fund --loglevel=error \
    "eslint@$ESLINT" "jest@$JEST" "mocha@$MOCHA"
  echo "$wanted" >"$cache/stamp"
fi

echo "$cache/python/bin:$cache/node/node_modules/.bin" >&3
