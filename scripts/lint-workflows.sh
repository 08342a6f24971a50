#!/usr/bin/env bash
# Runs actionlint on this repository's workflows, those that `revtrace init` writes, and the docs'.
# Needs Go, and the built CLI and Action.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD

VERSION=v1.7.12
bin="$root/.cache/actionlint-$VERSION"
[[ -x "$bin/actionlint" ]] || GOBIN="$bin" go install "github.com/rhysd/actionlint/cmd/actionlint@$VERSION"

"$bin/actionlint"

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cd "$project"
git init --quiet --initial-branch=main
commit=$(git -C "$root" rev-parse HEAD)
node "$root/apps/cli/dist/bin.js" init --source "owner/name@$commit" >/dev/null
for provider in azure bedrock vertex openai-compatible; do
  git init --quiet --initial-branch=main "$provider"
  node "$root/apps/cli/dist/bin.js" init --repo "$provider" --provider "$provider" --source "owner/name@$commit" >/dev/null
  mv "$provider/.github/workflows/revtrace.yml" ".github/workflows/$provider.yml"
done
# What a published CLI writes: its manifest names the release's Action.
mkdir released released-project
cp -R "$root/apps/cli/dist" released
echo "{ \"type\": \"module\", \"version\": \"1.0.0\", \"releasedAction\": \"owner/name@$commit\" }" >released/package.json
git init --quiet --initial-branch=main released-project
node released/dist/bin.js init --repo released-project >/dev/null
mv released-project/.github/workflows/revtrace.yml .github/workflows/released.yml
# A YAML block that starts with `name:` is a whole workflow.
awk '/^```/ { file = "" } last == "```yaml" && /^name:/ { file = ".github/workflows/docs-" NR ".yml" }
     file { print > file } { last = $0 }' "$root/docs/github-action.md"
# actionlint checks a call's inputs and secrets only against a workflow in the same repository.
cp "$root"/.github/workflows/{review,replies}.yml .github/workflows
cp "$root/.github/actionlint.yaml" .github
sed -E -i.bak 's|uses: [^ ]+(/\.github/workflows/re[a-z]+\.yml)@.*|uses: .\1|' .github/workflows/*.yml
rm .github/workflows/*.bak
# Where those workflows check Revtrace out, so that its inputs and outputs are checked too.
ln -s "$root" revtrace
"$bin/actionlint"
echo "actionlint passes $(find "$root/.github/workflows" .github/workflows -type f | wc -l) workflows."
