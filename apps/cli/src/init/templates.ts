import { listVariables, type ModelAccess } from "./model-access.ts";
import type { Source } from "./source.ts";

const STATE_SECRET = "REVTRACE_STATE_SECRET";

export const CONFIG = `# Revtrace reads this file from a change's base revision. Every key is optional.

# The least severe finding that fails the review: critical, high, medium, low or never.
failOn: high

# US dollars for one review.
maxCost: 2

# Paths that no model sees.
# ignore: [fixtures/, "*.snap"]

# Paths that always get a full review, with no hint from the cache.
# sensitive: [src/auth/]

# instructions:
#   - paths: [src/billing/]
#     text: Money is counted in whole cents, never in floats.
`;

export interface WorkflowSettings {
  source: Source;
  defaultBranch: string;
  access: ModelAccess;
}

/** Only a release's commit holds the Action's bundle. Any other must be built first. */
function actionAt({ repository, commit, version }: Source): { build: string; uses: string } {
  if (version) return { build: "", uses: `${repository}/apps/action@${commit} # v${version}` };
  const build = `      # This is Revtrace itself.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          repository: ${repository}
          ref: "${commit}"
          path: revtrace
          persist-credentials: false
      - run: npm run pnpm -- run build:action
        working-directory: revtrace
`;
  return { build, uses: "./revtrace/apps/action" };
}

/** The lines under a step's `with` or `env`, each after a line break. */
function renderEntries(entries: Record<string, string> = {}): string {
  return Object.entries(entries)
    .map(([name, value]) => `\n          ${name}: ${value}`)
    .join("");
}

/** The parts of the workflow that depend on the provider. */
function renderAccess(access: ModelAccess): Record<"permission" | "login" | "settings", string> {
  const { login, secrets } = access;
  const keys = Object.fromEntries(secrets.map((name) => [name, `\${{ secrets.${name} }}`]));
  const env = renderEntries({ ...access.env, ...keys });
  const settings = renderEntries(access.with) + (env && `\n        env:${env}`);
  if (!login) return { permission: "", login: "", settings };
  const step = `      # A fork's pull request gets no OIDC token.
      - if: \${{ github.event_name == 'push' || github.event.pull_request.head.repo.full_name == github.repository }}
        uses: ${login.uses}
        with:${renderEntries(login.with)}
`;
  return { permission: "\n      id-token: write", login: step, settings };
}

export function renderWorkflow({ source, defaultBranch, access }: WorkflowSettings): string {
  // A branch filter is a pattern, and these are its signs that git allows in a name.
  const branch = JSON.stringify(defaultBranch.replace(/[+!\]]/g, "\\$&"));
  const { permission, login, settings } = renderAccess(access);
  const { build, uses } = actionAt(source);
  return `name: Revtrace

on:
  pull_request:
    # A new base branch is an edit, and makes another change of the same commit.
    types: [opened, synchronize, reopened, ready_for_review, edited]
  # Only the default branch's cache reaches every pull request, so bots share reviews through it.
  push:
    branches: [${branch}]

permissions: {}

# A push to a pull request cancels its older run. Each push to the branch is reviewed.
concurrency:
  group: revtrace-\${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  # A pull request's code can write a cache entry that unpacks over any file on the runner.
  # So this job holds no secret, and hands on one file, whose signature the review checks.
  restore:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
        with:
          path: \${{ runner.temp }}/revtrace-state
          key: revtrace-state-\${{ github.run_id }}-\${{ github.run_attempt }}
          restore-keys: revtrace-state-
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        continue-on-error: true
        with:
          name: revtrace-state
          path: \${{ runner.temp }}/revtrace-state/state
          if-no-files-found: ignore
          overwrite: true
          retention-days: 1

  review:
    needs: restore
    # A skipped job counts as passed, so a failed or cancelled restore must not skip this one.
    if: \${{ !cancelled() || needs.restore.result == 'cancelled' }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pull-requests: write${permission}
    steps:
${build}      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        continue-on-error: true
        with:
          pattern: revtrace-state
          merge-multiple: true
          path: \${{ runner.temp }}/revtrace-state
${login}      # The change is read through the API and never checked out.
      - id: review
        uses: ${uses}
        with:
          state-folder: \${{ runner.temp }}/revtrace-state
          state-secret: \${{ secrets.${STATE_SECRET} }}${settings}
      - if: \${{ !cancelled() && steps.review.outputs.state-changed == 'true' }}
        uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
        with:
          path: \${{ runner.temp }}/revtrace-state
          key: revtrace-state-\${{ github.run_id }}-\${{ github.run_attempt }}
      - if: \${{ !cancelled() && steps.review.outputs.report-folder != '' }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        continue-on-error: true
        with:
          name: revtrace-report-\${{ github.run_attempt }}
          path: |
            \${{ steps.review.outputs.report-folder }}
            \${{ steps.review.outputs.run-folder }}
          retention-days: 14
`;
}

export function secretsAdvice(access: ModelAccess): string {
  const { secrets, isChoice, login, note } = access;
  const commands = [
    ...listVariables(access).map((name) => `gh variable set ${name}`),
    ...(isChoice ? ["NAME"] : secrets).flatMap((name) => [
      `gh secret set ${name}`,
      `gh secret set ${name} --app dependabot`,
    ]),
    "value=$(openssl rand -hex 32)",
    `gh secret set ${STATE_SECRET} --body "$value"`,
    `gh secret set ${STATE_SECRET} --body "$value" --app dependabot`,
  ];
  return [
    login &&
      `No key is stored: the job signs in with OIDC. Let this repository's pull requests and default branch act as ${login.trust}. Revtrace's docs/clouds.md has the subjects to trust.`,
    "Set these, and Dependabot's copies of the secrets, since its runs see no others:",
    commands.map((command) => `  ${command}`).join("\n"),
    isChoice ? `NAME is one of ${secrets.join(", ")}.` : note,
    `Then commit the files. A fork's pull request gets no key, so its review fails;
Revtrace's docs/github-action.md shows how a maintainer's label can let it through.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
