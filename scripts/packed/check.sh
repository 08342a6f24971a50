#!/usr/bin/env bash
# Packs every package, installs them with npm outside the checkout, and uses them as a user would.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT

pnpm run build --output-logs=errors-only
pnpm --filter "./packages/*" --filter revtrace pack --pack-destination "$project/tarballs" >/dev/null

cp scripts/packed/review.ts examples/login.diff "$project"
cd "$project"
echo '{ "private": true, "type": "module" }' >package.json
npm install --no-audit --no-fund --loglevel=error ./tarballs/*.tgz @types/node@24

"$root/node_modules/.bin/tsc" review.ts --noEmit --strict --skipLibCheck --types node \
  --module nodenext --target esnext --allowImportingTsExtensions
node review.ts
echo "The packed packages review a change, as a library and as a CLI."
