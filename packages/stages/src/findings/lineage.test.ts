import { claim, diffOf, lensReply } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { reviewWith } from "../testing/harness.ts";

const RUN = 'def run(name):\n    command = "ls " + name\n    return os.system(command)\n';
const REST = Array.from({ length: 12 }, (_, at) => `setting_${at} = ${at}\n`).join("");
const GUARDED = RUN.replace("    command", "    check(name)\n    command");

const CHANGES = {
  "new code": [{ "a.py": REST }, { "a.py": REST + RUN }],
  "code moved from another file": [
    { "a.py": REST, "b.py": RUN + REST },
    { "a.py": REST + RUN, "b.py": REST },
  ],
  "code moved without its guard": [
    { "a.py": REST, "b.py": GUARDED + REST },
    { "a.py": `${REST}\n${RUN}`, "b.py": REST },
  ],
  "an example moved out of prose": [
    { "a.py": REST, "README.md": RUN + REST },
    { "a.py": REST + RUN, "README.md": REST },
  ],
  "a line whose guard was replaced": [
    { "a.py": GUARDED },
    { "a.py": GUARDED.replace("check", "log") },
  ],
  "a line that is given a new input": [
    { "a.py": RUN },
    { "a.py": GUARDED.replace("check", "name = ask") },
  ],
  "copied code": [
    { "a.py": REST, "b.py": RUN },
    { "a.py": REST + RUN, "b.py": RUN },
  ],
  "a line beside the change": [{ "a.py": RUN }, { "a.py": `${RUN}x = 1\n` }],
  "a line whose guard was removed": [{ "a.py": GUARDED }, { "a.py": RUN }],
  "an edited line": [{ "a.py": RUN.replace("(command)", "(command )") }, { "a.py": RUN }],
};

test.each([
  ["new code", null, "introduced"],
  ["new code", false, "introduced"],
  ["copied code", null, "introduced"],
  ["code moved from another file", null, "pre_existing"],
  ["code moved from another file", true, "introduced"],
  ["a line beside the change", null, "pre_existing"],
  ["a line beside the change", true, "introduced"],
  ["a line whose guard was removed", null, "introduced"],
  ["a line whose guard was replaced", null, "introduced"],
  ["a line whose guard was replaced", false, "pre_existing"],
  ["a line that is given a new input", null, "introduced"],
  ["code moved without its guard", null, "introduced"],
  ["an example moved out of prose", false, "introduced"],
  ["an edited line", null, "introduced"],
  ["an edited line", false, "pre_existing"],
])("a bug in %s, with the verifier's `introduced` %s, is %s", async (name, introduced, origin) => {
  const found = claim({
    path: "a.py",
    line: 3,
    evidence: "return os.system(command)",
    severity: "critical",
  });
  const verdicts = [{ index: 1, accepted: true, reason: "It is real.", introduced }];
  const { report } = await reviewWith(
    { logic: () => lensReply(found), verifier: () => ({ json: { verdicts } }) },
    { diff: diffOf(...CHANGES[name]) },
  );
  expect(report).toMatchObject({ findings: [{ origin }], passed: origin === "pre_existing" });
});
