import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseTrigger } from "./event.ts";
import { readInputs } from "./inputs.ts";
import { METADATA } from "./testing/step.ts";

const read = (given) => readInputs((name) => given[name] ?? "");

test("action.yml declares exactly the inputs that are read, and the manual names all of it", () => {
  const asked = [];
  readInputs((name) => {
    asked.push(name);
    return "";
  });
  expect(asked.sort()).toEqual(Object.keys(METADATA.inputs).sort());
  const manual = readFileSync(join(import.meta.dirname, "../../../docs/github-action.md"), "utf8");
  const names = Object.keys({ ...METADATA.inputs, ...METADATA.outputs });
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test("an unset input leaves the config's value, and a number is one only where one is wanted", () => {
  const digits = "1".repeat(32);
  const given = { model: "4", "max-cost": ".5", "max-retries": "0", "state-secret": digits };
  const { flags, stateSecret, post } = read({ ...given, post: "False" });
  expect(flags).toEqual({ model: "4", maxCost: 0.5, maxRetries: 0, runChecks: false });
  expect([stateSecret, post]).toEqual([digits, false]);
});

test.each([
  ["drafts", "yes", "true or false"],
  ["fail-on", "severe", "critical"],
  ["provider", "agent", "--provider agent"],
  ["max-cost", "$2", "number"],
  ["max-cost", "0", ">0"],
  ["max-comments", "-1", ">=0"],
  ["max-retries", "many", "unlimited"],
  ["state-secret", "123456", "openssl rand"],
])("%s: %s is refused with what is wanted", (name, text, wanted) => {
  expect(() => read({ [name]: text })).toThrow(new RegExp(`input ${name} is wrong.*${wanted}`));
});

const sha = "a".repeat(40);

test.each([
  ["schedule", {}, /no change to review/],
  ["pull_request", null, /payload is not what GitHub sends/],
  ["push", { ref: "refs/heads/a", before: sha, after: "--all", deleted: false }, /after is not/],
])("a %s event with %j is refused", (name, payload, message) => {
  expect(() => parseTrigger(name, payload)).toThrow(message);
});

test("a tag, and a workflow that no pull request started, are skipped", () => {
  const run = {
    event: "push",
    head_sha: sha,
    head_branch: "a",
    head_repository: { full_name: "a/b" },
  };
  const tag = { ref: "refs/tags/v1", before: sha, after: sha, deleted: false };
  expect(parseTrigger("workflow_run", { workflow_run: run }).kind).toBe("skip");
  expect(parseTrigger("push", tag).kind).toBe("skip");
});
