import { shellQuote } from "@revtrace/engine/internal";

/** `flags` go to each review. `ownCommand` is for a push whose PATH has no `revtrace`. */
export function renderHook(flags: string[], ownCommand: string[] | undefined): string {
  const review = ["revtrace", ...flags].join(" ");
  const fallback = ownCommand
    ? `command -v revtrace >/dev/null || revtrace() { ${ownCommand.map(shellQuote).join(" ")} "$@"; }\n`
    : "";
  return `#!/bin/sh
# Revtrace reviews what is pushed, and stops the push unless it passes.
remote=$1
${fallback}
# The remote's default branch, or else the nearest thing that shares history with the commit.
find_base() {
  for name in "$remote/HEAD" "$remote/main" "$remote/master" origin/HEAD origin/main origin/master; do
    git merge-base "refs/remotes/$name" "$1" >/dev/null 2>&1 && echo "refs/remotes/$name" && return
  done
  for name in "$2" $(git for-each-ref --format='%(refname)' "refs/remotes/$remote"); do
    git merge-base "$name" "$1" >/dev/null 2>&1 && echo "$name" && return
  done
}

while read -r line; do
  # Read from the right, since what was pushed may have spaces, as in HEAD@{1 day ago}.
  before=\${line##* } line=\${line% *}
  target=\${line##* } line=\${line% *}
  pushed=\${line##* } ref=\${line% *}
  case $target in refs/notes/*) continue ;; esac
  # A deletion has no commit, and a tag may have none.
  commit=$(git rev-parse --verify --quiet "$pushed^{commit}" 2>/dev/null) || continue
  base=$(find_base "$commit" "$before")
  if [ -z "$base" ]; then
    echo "The remote has none of the history of $ref, so every file is reviewed." >&2
    # With no base to take a config from, the working tree's counts.
    set --
    for config in revtrace.yml revtrace.yaml; do [ -f $config ] && set -- --config $config; done
    git diff-tree -p "$(git hash-object -t tree /dev/null)" "$commit" | ${review} --diff - "$@"
  elif ! git merge-base --is-ancestor "$commit" "$base"; then
    ${review} --base "$base" --head "$ref" </dev/null
  fi || {
    echo "Revtrace stopped the push: $ref has not passed. git push --no-verify skips the review." >&2
    exit 1
  }
done
`;
}
