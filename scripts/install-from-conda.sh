#!/usr/bin/env bash
# Installs packages from conda-forge, once, and prints only the folder of their programs:
#   bash scripts/install-from-conda.sh "what to do without conda" NAME=VERSION...
set -euo pipefail
exec 3>&1 1>&2

otherwise=$1
shift

# Root's servers run as another user, who may not be able to read root's checkout.
cache="$(cd "$(dirname "$0")/.." && pwd)/.cache"
[[ $EUID -ne 0 ]] || cache=/var/cache/revtrace
prefix="$cache/$(tr ' =' '--' <<<"$*")"

# The stamp is written last, so an install that was cut short starts again.
if [[ ! -f "$prefix/stamp" ]]; then
  # GitHub's runners have conda.
  if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "Install micromamba or conda, or $otherwise."
    exit 1
  fi
  rm -rf "$prefix"
  umask 022
  "$conda" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
  touch "$prefix/stamp"
fi

echo "$prefix/bin" >&3
