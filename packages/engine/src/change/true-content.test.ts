import { hash } from "node:crypto";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { MAX_DIFF_BYTES } from "@revtrace/core";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { createTempRepository, diffOf } from "@revtrace/testkit";
import { readSavedDiff } from "@revtrace/workspace";
import { describe, expect, test } from "vitest";
import { openChange } from "../review/open-change.ts";
import { createSetup } from "../setup.ts";
import { reviewChange, reviewRepository } from "./library-review.fixture.ts";
import { reopen } from "./reopen.ts";

function branched(files) {
  const repository = createTempRepository({ "cart.py": "print(1)\n", ...files });
  repository.git("switch", "--create", "work");
  repository.write({ "cart.py": "print(2)\n" });
  return repository;
}

describe("Git LFS", () => {
  const pointerTo = (text) =>
    `version https://git-lfs.github.com/spec/v1\noid sha256:${hash("sha256", text)}\nsize ${text.length}\n`;
  const pointers = (text) => ({ "run.py": pointerTo(text), "model.onnx": pointerTo(`${text}!`) });
  const RULES = { ".gitattributes": "run.py filter=lfs\n*.onnx filter=lfs\n" };
  const expected = {
    "run.py": expect.stringMatching(/^failed.*Git LFS.*ignore/),
    "model.onnx": expect.stringMatching(/^skipped.*Git LFS/),
  };

  test("a pointer is not its file, to a review or to a tool", async () => {
    using repository = branched({ ...RULES, ...pointers("old") });
    repository.commit("Edit", pointers("new"));
    const toolCalls = [
      { name: "read_file", args: { path: "run.py" } },
      { name: "search", args: { text: "oid" } },
    ];
    const { diff, ...reviewed } = await reviewRepository(repository.path, {}, { toolCalls });
    expect(reviewed.toolAnswers).toEqual(Array(2).fill(expect.stringContaining("Git LFS")));
    for (const { coverage, sent } of [reviewed, await reviewChange({ diff })]) {
      expect(coverage).toMatchObject(expected);
      expect(sent).not.toContain("sha256:");
    }
  });

  test("a file that is checked out is unchanged until it is edited", async () => {
    using repository = branched({ ...RULES, ...pointers("old") });
    repository.write({ "run.py": "old", "model.onnx": "old!" });
    utimesSync(join(repository.path, "run.py"), 1e9, 1e9);
    expect(Object.keys((await reviewRepository(repository.path)).coverage)).toEqual(["cart.py"]);
    repository.write({ "run.py": "new", "model.onnx": "new!" });
    expect((await reviewRepository(repository.path)).coverage).toMatchObject(expected);
  });

  test("a table doesn't fail the review", async () => {
    const { coverage } = await reviewChange({ diff: diffOf({}, { "rows.csv": pointerTo("a") }) });
    expect(coverage["rows.csv"]).toMatch(/^skipped.*Git LFS/);
  });

  test("code that stands beside a pointer's lines is read", async () => {
    const diff = diffOf({}, { "model.onnx": `${pointerTo("a")}evil()\n` });
    expect((await reviewChange({ diff })).sent).toContain("evil()");
  });
});

test("a submodule's code exists, and only its commit id is read", async () => {
  using repository = branched({});
  repository.git("add", "--all");
  repository.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},libs/money`);
  const toolCalls = [
    { name: "read_file", args: { path: "libs/money/round.py" } },
    { name: "search", args: { text: "round", path: "libs/money/src" } },
    { name: "search", args: { text: "round" } },
    { name: "find_definition", args: { name: "round" } },
    { name: "read_file", args: { path: "libs/money.py" } },
  ];
  const { diff, toolAnswers, coverage } = await reviewRepository(
    repository.path,
    { staged: true },
    { toolCalls },
  );
  expect(toolAnswers.map((answer) => answer.includes("submodule"))).toEqual([
    true,
    true,
    true,
    true,
    false,
  ]);
  expect(coverage["libs/money"]).toMatch(/^skipped.*only its commit id/);
  expect((await reviewChange({ diff })).coverage).toEqual(coverage);
});

describe("a source that isn't UTF-8", () => {
  const source = (hex) =>
    Buffer.concat([Buffer.from('log("'), Buffer.from(hex, "hex"), Buffer.from('")\n')]);

  test.each([
    ["GBK", source("d3c3bba7b2bbb4e6d4da")],
    ["Shift-JIS", source("83478389815b955c")],
    ["Latin-1", source("636166e9")],
    ["UTF-16", Buffer.from('\uFEFFlog("a")\n', "utf16le")],
    ["UTF-16 with no mark", Buffer.from('log("a longer line")\n', "utf16le")],
  ])("is named to the model and in the report: %s", async (_, bytes) => {
    using repository = branched({});
    repository.write({ "old.py": bytes, "new.py": 'log("más \uFFFD")\n' });
    const { report, sent } = await reviewRepository(repository.path);
    expect(sent).toContain('"old.py" (added; not UTF-8');
    expect(sent).toContain('"new.py" (added)');
    expect(sent).toContain("más");
    expect(report.warnings).toEqual([expect.stringMatching(/^Not UTF-8: old\.py\. /)]);
  });

  test.each(["a repository", "a diff"])(
    "is reused only for the same bytes, from %s",
    async (from) => {
      using repository = branched({ "cart.py": "print(2)\n" });
      const etraceStore = new PRReviewETraceStore();
      async function coverageAfter(hex) {
        repository.write({ "old.py": source(hex) });
        const header = Buffer.from("--- /dev/null\n+++ b/old.py\n@@ -0,0 +1 @@\n+");
        const { report } = await (from === "a diff"
          ? reviewChange(await readSavedDiff(Readable.from([header, source(hex)])), { etraceStore })
          : reviewRepository(repository.path, {}, { etraceStore }));
        expect(report.warnings.join()).toContain("Not UTF-8: old.py");
        return report.files[0].coverage;
      }
      expect(await coverageAfter("e9")).toBe("reviewed");
      expect(await coverageAfter("e9")).toBe("reused");
      expect(await coverageAfter("e8")).toBe("reviewed");
    },
  );
});

test("a file that the base ignores doesn't count toward the limit, also on resuming", async () => {
  using temp = branched({ "revtrace.yaml": "ignore: [dump.sql]\n" });
  const huge = Buffer.alloc(MAX_DIFF_BYTES, `${"x".repeat(999)}\n`);
  temp.write({ "dump.sql": huge });
  const readChange = () =>
    openChange(createSetup({ env: {}, cwd: temp.path }), { kind: "repository" }, {});
  const { input, address } = await readChange();
  expect(input.diff).toMatch(/\+print\(2\).*dump\.sql differ\n$/s);
  const reopened = await reopen(address, [], { ignore: ["dump.sql"], onWarning: expect.fail });
  expect(await reopened.workspace.readFile("cart.py", "head")).toBe("print(2)\n");

  temp.write({ "dump.sql": null, "other.sql": huge, "revtrace.yaml": "ignore: [other.sql]\n" });
  await expect(readChange()).rejects.toThrow(/limit of 50 MB/);
});
