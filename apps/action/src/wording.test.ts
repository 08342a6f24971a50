import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUGGY_CART, openScene } from "./testing/scene.ts";

const CLI_TERMS = /--[a-z]{2}|REVTRACE_PROVIDER|GH_TOKEN|git fetch|the flag/;
const TWO_KEYS = { ANTHROPIC_API_KEY: "the-first-key", OPENAI_API_KEY: "the-second-key" };
const RUN_CHECKS = { "run-checks": "true" };

/** Jobs that meet advice which differs from the command line's, and what each is told. */
const MISHAPS = {
  brokenConfig: { files: { "revtrace.yaml": "failOn: often\n" }, told: "Mend it there." },
  editedConfig: { edits: { "revtrace.yaml": "failOn: low\n" }, told: "base revision's rules." },
  linkedConfig: { link: "revtrace.yaml", told: "in place of the link." },
  severalKeys: { env: TWO_KEYS, told: "Choose with `provider`" },
  badDatabaseUrl: { inputs: { "database-url": "nowhere" }, told: "Can't use `database-url`" },
  badToken: { inputs: { "github-token": "expired" }, onPush: true, told: "Set `github-token`" },
  noChecks: { inputs: RUN_CHECKS, checkedOut: true, told: "or leave the input out." },
  noCheckout: { inputs: RUN_CHECKS, told: "check out its head in an earlier step." },
};

test.each([
  ...Object.entries(MISHAPS),
  ["a spent budget", { inputs: { "max-tokens": "1" }, told: "Raise it with `max-tokens`." }],
  ["an unreadable pull request", { inputs: { "github-token": "expired" }, told: "`github-token`" }],
])("%s: the advice is one that a workflow can take", async (_, mishap) => {
  const { files, edits, link, checkedOut, onPush, inputs, env, told } = mishap;
  const { repository, forge, push, step, newRunner } = await openScene({ files });
  if (link) {
    symlinkSync("elsewhere.yaml", join(repository.path, link));
    repository.commit();
  }
  push("feature", { "cart.py": BUGGY_CART, ...edits });
  const runner = newRunner();
  if (checkedOut) repository.git("clone", "--quiet", "--branch", "feature", ".", runner.workspace);
  const pull = forge.openPullRequest({ head: "feature" });

  const event = onPush ? forge.pushEvent({ branch: "feature" }) : pull.event();
  const { exitCode, said, summary } = await step(event, { inputs, env, runner });
  expect([exitCode, said]).toEqual([1, expect.stringContaining(told)]);
  expect([said, summary, pull.comments[0]?.body].join("\n")).not.toMatch(CLI_TERMS);
});
