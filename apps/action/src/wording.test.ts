import { expect, test } from "vitest";
import { BUGGY_CART, openScene } from "./testing/scene.ts";

const CLI_TERMS = /--[a-z]{2}|REVTRACE_PROVIDER|GH_TOKEN|git fetch|the flag/;
const TWO_KEYS = { ANTHROPIC_API_KEY: "the-first-key", OPENAI_API_KEY: "the-second-key" };

test.each([
  ["a spent budget", { inputs: { "max-tokens": "1" } }, {}, "`max-tokens`"],
  ["two keys", { env: TWO_KEYS }, {}, "`provider`"],
  ["a bad token", { inputs: { "github-token": "expired" } }, {}, "`github-token`"],
  ["checks with no checkout", { inputs: { "run-checks": "true" } }, {}, "an earlier step"],
  ["a broken config", {}, { "revtrace.yaml": "failOn: often\n" }, "Mend it there"],
])("the cure for %s is one that a workflow can take", async (_, options, files, cure) => {
  const { forge, push, step } = await openScene({ files });
  push("feature", { "cart.py": BUGGY_CART, "revtrace.yaml": "failOn: low\n" });
  const pull = forge.openPullRequest({ head: "feature" });
  const { exitCode, said, summary } = await step(pull.event(), options);
  expect([exitCode, said]).toEqual([1, expect.stringContaining(cure)]);
  expect([said, summary, pull.comments[0]?.body].join("\n")).not.toMatch(CLI_TERMS);
});
