#!/usr/bin/env bash
# Reviews a repository's latest commits with a real model, served by llama.cpp on loopback.
set -euo pipefail

die() {
  echo "$1" >&2
  exit 2
}

if (($# < 2 || $# > 3)); then
  die "Usage: $0 MODEL.gguf REPOSITORY [COMMITS]

COMMITS is 3 by default. Settings, from the environment:
  REVISION        the newest commit to review (HEAD)
  CONTEXT_WINDOW  tokens (8192)
  TIMEOUT         seconds for each request (600)
  OUTPUT          the folder for reports, artifacts and logs (a new temporary one)
  LLAMA_SERVER    the server's program (llama-server)"
fi

here=$(cd "$(dirname "$0")" && pwd)
cli=$here/../../apps/cli/dist/bin.js
model=$1
repository=$2
count=${3:-3}
window=${CONTEXT_WINDOW:-8192}
server=${LLAMA_SERVER:-llama-server}

[[ -f $model ]] || die "There is no model at $model. Pass a GGUF file."
[[ $count =~ ^[1-9][0-9]*$ ]] || die "COMMITS must be a positive whole number."
[[ -f $cli ]] || die "The CLI is not built. Run: npm start -- --help"
command -v "$server" >/dev/null || die "$server was not found. Install llama.cpp, or set LLAMA_SERVER."
commits=$(git -C "$repository" rev-list --first-parent --min-parents=1 --max-count="$count" "${REVISION:-HEAD}" --)
[[ -n $commits ]] || die "$repository has no commit with a parent, so there is no change to review."

output=${OUTPUT:-$(mktemp -d)}
mkdir -p "$output"
echo "Reports, artifacts and logs: $output"

# One slot, so that each request has the whole window. Port 0 picks a free one.
: >"$output/server.log"
"$server" --model "$model" --ctx-size "$window" --parallel 1 --host 127.0.0.1 --port 0 --offline \
  >>"$output/server.log" 2>&1 &
server_pid=$!
# Asked politely, the server would first finish a prompt, which can take minutes.
trap '{ kill -KILL "$server_pid" && wait "$server_pid"; } 2>/dev/null || true' EXIT

url=
until [[ -n $url ]]; do
  kill -0 "$server_pid" 2>/dev/null || die "The server stopped. See $output/server.log."
  sleep 1
  url=$(sed -n 's|.*server is listening on \(http://127\.0\.0\.1:[0-9]*\).*|\1|p' "$output/server.log")
done

for commit in $commits; do
  git -C "$repository" --no-pager log -1 --format='%n%h %s' "$commit"
  SECONDS=0
  code=0
  node "$cli" --repo "$repository" --base "$commit^" --head "$commit" \
    --provider openai-compatible --base-url "$url/v1" --model "$(basename "$model" .gguf)" \
    --context-window "$window" --timeout "${TIMEOUT:-600}" --concurrency 1 \
    --state-dir "$output/state" --format json >"$output/$commit.json" 2>"$output/$commit.log" || code=$?
  node "$here/describe-report.js" "$output/$commit.json" "$code" "$SECONDS" ||
    die "The review left no report (exit $code). See $output/$commit.log."
done
