import type { ModelAccess } from "./model-access.ts";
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
  /** Where the repository is. By default, github.com. */
  host?: string | undefined;
}

/** A key of the job with its entries, after a line break; nothing if it has none. */
function renderBlock(key: string, entries: [string, string][]): string {
  const lines = entries.map(([name, value]) => `\n      ${name}: ${value}`);
  return lines.length > 0 ? `\n    ${key}:${lines.join("")}` : "";
}

function locateShared({ repository, commit, version }: Source, file: string): string {
  return `${repository}/.github/workflows/${file}@${commit}${version ? ` # v${version}` : ""}`;
}

/** Only github.com tells a called workflow where it came from. */
function listSourceInputs({ source, host = "github.com" }: WorkflowSettings): [string, string][] {
  const inputs = { "source-repository": source.repository, "source-commit": `"${source.commit}"` };
  return host === "github.com" ? [] : Object.entries(inputs);
}

/** A branch filter is a pattern, and these are its signs that git allows in a name. */
export function toBranchPattern(branch: string): string {
  return JSON.stringify(branch.replace(/[+!\]]/g, "\\$&"));
}

/** The rest is in this project's `.github/workflows/review.yml`. */
export function renderWorkflow(settings: WorkflowSettings): string {
  const { source, defaultBranch, access } = settings;
  const inputs = [...Object.entries(access.with ?? {}), ...listSourceInputs(settings)];
  const secrets = [STATE_SECRET, ...access.secrets].map((name): [string, string] => [
    name,
    `\${{ secrets.${name} }}`,
  ]);
  return `name: Revtrace
on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, edited]
  merge_group:
  push:
    branches: [${toBranchPattern(defaultBranch)}]
jobs:
  revtrace:
    uses: ${locateShared(source, "review.yml")}
    permissions: { contents: read, actions: read, pull-requests: write${access.identity ? ", id-token: write" : ""} }${renderBlock("with", inputs)}${renderBlock("secrets", secrets)}
`;
}

/** A file of its own, so that no comment's run has a job with the required check's name. */
export function renderRepliesWorkflow(settings: WorkflowSettings, reviewFile: string): string {
  const inputs: [string, string][] = [["workflow", reviewFile], ...listSourceInputs(settings)];
  return `name: Revtrace replies
on:
  pull_request_review_comment:
    types: [created]
jobs:
  replies:
    uses: ${locateShared(settings.source, "replies.yml")}
    permissions: { contents: read, actions: write, pull-requests: read }${renderBlock("with", inputs)}
`;
}

export function secretsAdvice(access: ModelAccess): string {
  const { secrets, isChoice, identity, variables = [], note } = access;
  const commands = [
    ...variables.map((name) => `gh variable set ${name}`),
    ...(isChoice ? ["NAME"] : secrets).flatMap((name) => [
      `gh secret set ${name}`,
      `gh secret set ${name} --app dependabot`,
    ]),
    "value=$(openssl rand -hex 32)",
    `gh secret set ${STATE_SECRET} --body "$value"`,
    `gh secret set ${STATE_SECRET} --body "$value" --app dependabot`,
  ];
  return [
    identity &&
      `No key is stored: the job signs in with OIDC. Let this repository's pull requests, merge queue and default branch act as ${identity}. Revtrace's docs/clouds.md has the subjects to trust.`,
    "Set these, and Dependabot's copies of the secrets, since its runs see no others:",
    commands.map((command) => `  ${command}`).join("\n"),
    isChoice ? `NAME is one of ${secrets.join(", ")}.` : note,
    'If Revtrace\'s repository is private, see "A private source" in its docs/github-action.md.',
    `Then commit the files, and require the check "revtrace / review".
A fork's pull request gets no key, so its review fails;
Revtrace's docs/github-action.md shows how a maintainer's label can let it through.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
