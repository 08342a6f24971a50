import { parseDiff } from "@revtrace/core";
import { claim, diffOf } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { groundClaim } from "./ground-claim.ts";
import { Claim } from "./replies.ts";
import { usableSuggestion } from "./suggestion.ts";

const BEFORE = ["def run(job):", "    lock.acquire()", "    count = load(job)", "    return count"];
const AFTER = [
  "def run(job):",
  "    count = load(job) + 1",
  "    save(job, count)",
  "",
  "    if job.retry:",
  "        save(job, count)",
  "    return count",
];
const filesOf = (before, after) =>
  parseDiff(
    diffOf({ "src/job.py": `${before.join("\n")}\n` }, { "src/job.py": `${after.join("\n")}\n` }),
  ).files;
const FILES = filesOf(BEFORE, AFTER);

function ground(fields, files = FILES) {
  const sourced = {
    claim: Claim.parse(claim({ path: "src/job.py", line: 1, ...fields })),
    source: "logic",
  };
  return groundClaim(sourced, { shown: files, whole: files, all: files });
}

describe("evidence", () => {
  test.each([
    ["as it stands", "    count = load(job) + 1", [2, 2, "new"]],
    ["with other spacing", "count  =  load(job) + 1 ", [2, 2, "new"]],
    ["with its number and sign", "2 +    count = load(job) + 1", [2, 2, "new"]],
    ["in backticks", "`count = load(job) + 1`", [2, 2, "new"]],
    ["in a fence", "```python\ncount = load(job) + 1\n```", [2, 2, "new"]],
    ["in part", "load(job) + 1", [2, 2, "new"]],
    ["across a blank line", "save(job, count)\n\nif job.retry:", [3, 5, "new"]],
    ["of a deleted line", "lock.acquire()", [2, 2, "old"]],
    [
      "of deleted lines as shown",
      "[2] -    lock.acquire()\n[3] -    count = load(job)",
      [2, 3, "old"],
    ],
    ["of a deleted line that an added one begins with", "count = load(job)", [3, 3, "old"]],
    ["of both sides of an edit", "-    lock.acquire()\n+    count = load(job) + 1", [2, 2, "new"]],
    ["with a gap", "count = load(job) + 1\n...\nreturn count", [2, 2, "new"]],
  ])("is found %s", (_, evidence, place) => {
    const finding = ground({ evidence });
    expect([finding?.line, finding?.endLine, finding?.side]).toEqual(place);
  });

  test.each([
    ["is empty", ""],
    ["is made up", "os.system(job)"],
    ["is mostly made up", "os.system(job.command_line)\nsubprocess.run(job)\nreturn count"],
    ["is too short to tell", "job"],
  ])("is not found when it %s", (_, evidence) => {
    expect(ground({ evidence })).toBeNull();
  });

  test.each(["b/src/job.py", "./src/job.py", "job.py", '"src/job.py"', "src\\job.py", "other.py"])(
    "is found under the path %s",
    (path) => {
      expect(ground({ path, evidence: "lock.acquire()" })?.path).toBe("src/job.py");
    },
  );

  test("comes from the diff, not from the model", () => {
    expect(ground({ evidence: "load(job) + 1" })?.evidence).toBe("    count = load(job) + 1");
  });

  test("is not needed for a change of mode, which has no lines", () => {
    const { files } = parseDiff("diff --git a/run.sh b/run.sh\nold mode 100755\nnew mode 100644\n");
    expect(ground({ path: "run.sh", evidence: "" }, files)).toMatchObject({
      path: "run.sh",
      line: 1,
    });
  });
});

describe("twins", () => {
  test.each([
    [3, 3],
    [6, 6],
    [1, 3],
    [5, 6],
    [90, 6],
  ])("claimed at line %i land on line %i", (line, expected) => {
    expect(ground({ evidence: "save(job, count)", line })?.line).toBe(expected);
  });

  test("have different ids", () => {
    const idAt = (line) => ground({ evidence: "save(job, count)", line })?.id;
    expect(idAt(3)).not.toBe(idAt(6));
  });
});

test("an id outlasts rewording and moving, but not a change of category", () => {
  const evidence = "count = load(job) + 1";
  const id = ground({ evidence })?.id;
  const moved = filesOf(["", "", ...BEFORE], ["", "", ...AFTER]);
  expect(ground({ evidence, title: "Other words", pattern: "other" }, moved)).toMatchObject({
    id,
    line: 4,
  });
  expect(ground({ evidence, category: "security" })?.id).not.toBe(id);
});

test.each([
  [
    "gets its indentation back",
    "count = load(job) + 1",
    "count = load(job)",
    "    count = load(job)",
  ],
  [
    "is dropped when its indentation is ambiguous",
    "count = load(job) + 1",
    "if job:\n    count = 1",
    null,
  ],
  ["loses its fence", "count = load(job) + 1", "```py\n    count = 0\n```", "    count = 0"],
  ["loses any fence", "count = load(job) + 1", "```c++\r\n    n = 0\r\n```", "    n = 0"],
  ["is indented below a blank line", "count = load(job) + 1", "\ncount = 0", "    count = 0"],
  ["is dropped for part of a line", "load(job) + 1", "load(job)", null],
  ["is dropped for a deleted line", "lock.acquire()", "lock.acquire(1)", null],
  ["is dropped when it changes nothing", "return count", "return count", null],
  ["is dropped when it holds a mask", "return count", 'return "[REDACTED:password]"', null],
])("a suggestion %s", (_, evidence, suggestion, expected) => {
  expect(ground({ evidence, suggestion })?.suggestion).toBe(expected);
});

test("a suggestion gets its file's tabs back, unless the tabs are the defect", () => {
  expect(usableSuggestion("    cc -O2 a.c", "\tcc a.c")).toBe("\tcc -O2 a.c");
  expect(usableSuggestion("  port: 80", "\tport: 80")).toBe("  port: 80");
});
