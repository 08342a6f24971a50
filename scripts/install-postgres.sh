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

# Debian 12 has no pgvector, and Ubuntu 24.04's is too old.
bash "$(dirname "$0")/install-from-conda.sh" \
  "set POSTGRES_BIN to the folder that holds the initdb of a PostgreSQL with pgvector 0.7 or later" \
  "postgresql=$POSTGRES" "pgvector=$PGVECTOR" >&3
