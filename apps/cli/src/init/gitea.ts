import { InputError } from "@revtrace/core";
import { SECRET_VARIABLE } from "@revtrace/engine/internal";
import { findModelAccess } from "./model-access.ts";
import { findProgram, type Source } from "./source.ts";
import { toBranchPattern } from "./templates.ts";

export interface GiteaJob {
  /** Forgejo runs the same job, under its own names. */
  host: "gitea" | "forgejo";
  source: Source;
  defaultBranch: string;
  provider: string | undefined;
}

export function renderGiteaWorkflow({ host, source, defaultBranch, provider }: GiteaJob): string {
  const { identity, secrets, variables = [] } = findModelAccess(provider);
  if (identity) {
    throw new InputError(
      `init signs in to ${provider} with OIDC, which it can't set up on this host. Leave --provider out, and add that cloud's own variables to the job.`,
    );
  }
  const { get, start } = findProgram(source, "$GITHUB_SERVER_URL");
  // A step of its own, so that the build gets no key.
  const build = `
      - env:
          REVTRACE_GIT_URL: \${{ secrets.REVTRACE_GIT_URL }}
        run: |${get.map((command) => `\n          ${command}`).join("")}`;
  const env = [
    [`${host.toUpperCase()}_URL`, "github.server_url"],
    [`${host.toUpperCase()}_TOKEN`, "github.token"],
    ["PULL_REQUEST", "github.event.pull_request.html_url"],
    ["HEAD_COMMIT", "github.event.pull_request.head.sha"],
    ...[SECRET_VARIABLE, ...secrets].map((name) => [name, `secrets.${name}`]),
    ...variables.map((name) => [name, `vars.${name}`]),
  ];
  return `name: Revtrace
on:
  pull_request:
    types: [opened, reopened, synchronize, edited]
    # A check is kept on the commit, so a pull request into a branch with easier rules must not write it.
    branches: [${toBranchPattern(defaultBranch)}]
jobs:
  review:
    runs-on: ubuntu-latest
    container: node:24
    # The change is read through the API, and never checked out.
    steps:${get.length > 0 ? build : ""}
      - env:${env.map(([name, value]) => `\n          ${name}: \${{ ${value} }}`).join("")}
        run: ${start} --pr "$PULL_REQUEST" --head "$HEAD_COMMIT" --post${provider ? ` --provider ${provider}` : ""}
`;
}

export function giteaAdvice(provider: string | undefined): string {
  const { secrets, isChoice, variables = [], note } = findModelAccess(provider);
  const lines = [
    `${SECRET_VARIABLE}, a secret: from openssl rand -hex 32`,
    ...(isChoice ? [`One of ${secrets.join(", ")}`] : secrets).map((name) => `${name}, a secret`),
    ...variables.map((name) => `${name}, a variable`),
  ];
  return [
    "Add these under Settings > Actions, for the repository or its organisation:",
    lines.map((line) => `  ${line}`).join("\n"),
    note,
    `Then commit the files. Whoever can push a branch can edit the job and read these, and a fork's
job gets none, so its review fails. Revtrace's docs/other-hosts.md has the rest.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
