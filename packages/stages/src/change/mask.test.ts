import { parseDiff } from "@revtrace/core";
import { diffOf } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { maskChange } from "./mask.ts";

const TOKEN = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
const mask = (before, after) =>
  maskChange(parseDiff(diffOf({ "a.py": before }, { "a.py": after })).files);

test.each([
  ["deleted", `t = "${TOKEN}"\n`, "t = None\n"],
  ["unchanged", `t = "${TOKEN}"\na\n`, `t = "${TOKEN}"\nb\n`],
  ["only reformatted", `t="${TOKEN}"\n`, `t = "${TOKEN}"\n`],
  [
    "in a hunk's heading",
    `def f(t="${TOKEN}"):\n${"  a\n".repeat(9)}`,
    `def f(t="${TOKEN}"):\n${"  a\n".repeat(9)}  b\n`,
  ],
])("a secret that is %s is masked, but is not this change's leak", (_, before, after) => {
  const {
    files: [file],
    leaks,
  } = mask(before, after);
  expect(JSON.stringify(file)).toContain("[REDACTED");
  expect(JSON.stringify(file)).not.toContain(TOKEN);
  expect(leaks).toEqual([]);
});

test("a private key is masked on every line, and is one leak", () => {
  const body = "MIIEowIBAAKCAQEAx7Zq9LmN3pRtVw2YbCdEfGhIjKlMnOpQrStUvWxYz0123456";
  const bar = (word) => `-----${word} RSA PRIVATE KEY-----`;
  const {
    files: [file],
    leaks,
  } = mask("a\n", `a\n${bar("BEGIN")}\n${body}\n${body}\n${bar("END")}\nrun()\n`);
  expect(JSON.stringify(file)).not.toContain(body);
  expect(file.hunks[0].lines.at(-1)).toMatchObject({ text: "run()", newLine: 6 });
  expect(leaks).toMatchObject([{ severity: "critical" }]);
});

test.each([["R7mQ2xLk9VbN4tYc".repeat(4)], ["R7mQ2xLk9VbN4tYc8WzH"], ["R7mQ2x=="]])(
  "a key's last line, %s, does not head a later hunk",
  (last) => {
    const edge = (word) => `-----${word} RSA PRIVATE KEY-----`;
    const key = `k = """${edge("BEGIN")}\n${"Zk19".repeat(16)}\n${last}\n${edge("END")}"""\n\n\n\n`;
    expect(diffOf({ "a.py": `${key}y = 0\n` }, { "a.py": `${key}y = 1\n` })).toContain(
      `@@ ${last}`,
    );
    expect(JSON.stringify(mask(`${key}y = 0\n`, `${key}y = 1\n`))).not.toContain("R7mQ2x");
  },
);
