#!/usr/bin/env bash
# Installs the PostgreSQL with pgvector that the `postgres` tests start their servers from.
# Prints only the folder of its programs:
#   POSTGRES_BIN=$(bash scripts/install-postgres.sh) && export POSTGRES_BIN
set -euo pipefail
exec 3>&1 1>&2

POSTGRES=18
PGVECTOR=0.8.1

install_debian() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

command -v pgrep >/dev/null || install_debian procps

if [[ -n ${POSTGRES_BIN:-} ]]; then
  echo "$POSTGRES_BIN" >&3
  exit
fi

# Root's servers run as another user, who may not be able to read root's checkout.
cache="$(cd "$(dirname "$0")/.." && pwd)/.cache"
[[ $EUID -ne 0 ]] || cache=/var/cache/revtrace
prefix="$cache/postgres-$POSTGRES-pgvector-$PGVECTOR"

# The stamp is written last, so an install that was cut short starts again.
if [[ ! -f "$prefix/stamp" ]]; then
  # GitHub's runners have conda. Debian 12 has no pgvector, and Ubuntu 24.04's is too old.
  if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "Install micromamba or conda, or set POSTGRES_BIN to the folder that holds the initdb of a PostgreSQL with pgvector 0.7 or later."
    exit 1
  fi
  rm -rf "$prefix"
  umask 022
  "$conda" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "postgresql=$POSTGRES" "pgvector=$PGVECTOR"
  touch "$prefix/stamp"
fi

echo "$prefix/bin" >&3
