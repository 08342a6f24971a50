#!/usr/bin/env bash
# Installs the Gitea that the `gitea` tests start their server from. Prints only its folder:
#   GITEA_BIN=$(bash scripts/install-gitea.sh) && export GITEA_BIN
set -euo pipefail

if [[ -n ${GITEA_BIN:-} ]]; then
  echo "$GITEA_BIN"
else
  bash "$(dirname "$0")/install-from-conda.sh" "set GITEA_BIN to the folder that holds gitea" gitea=1.25.5
fi
