import { InputError, parseDiff } from "@revtrace/core";
import { createTempRepository, diffOf } from "@revtrace/testkit";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";

const steps = (edit = (n) => n) =>
  Array.from({ length: 12 }, (_, n) => `def step_${n}(x):\n    return add(x, ${edit(n)})\n\n`).join(
    "",
  );
const picture = (seed) => Buffer.from(Array.from({ length: 90 }, (_, n) => (n * seed) % 251));

function gitOutputs() {
  using repository = createTempRepository({
    "a.py": steps(),
    "gone.txt": "one\ntwo\n",
    "logo.png": picture(3),
    "old name.md": "Kept as it is.\n",
    "run.sh": "run\n",
    "tail.txt": "first\nsecond",
  });
  repository.git("tag", "start");
  repository.git("rm", "-q", "gone.txt");
  repository.git("mv", "old name.md", "new name.md");
  repository.commit("First", {
    "a.py": steps((n) => (n % 6 === 2 ? -n : n)),
    "empty.py": "",
    "logo.png": picture(7),
  });
  repository.commit("Second", { "a.py": steps((n) => (n === 8 ? 0 : n)), "new.js": "eval(x);\n" });
  repository.write({ "tail.txt": "first\nlast" });
  repository.git("add", "tail.txt");
  repository.git("update-index", "--chmod=+x", "run.sh");
  repository.git("commit", "-qm", "Third");
  return {
    diff: repository.git("diff", "start", "HEAD"),
    binary: repository.git("diff", "--binary", "start", "HEAD"),
    series: repository.git("format-patch", "--stdout", "start"),
    unsigned: repository.git("format-patch", "--stdout", "--no-signature", "start"),
  };
}
const outputs = gitOutputs();

function looksWhole(text) {
  try {
    return parseDiff(text).gaps === undefined;
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    expect(text, "what is there must still be read").not.toMatch(/^@@ .*\n/m);
    return false;
  }
}

/** The cuts that leave a diff which git could have written, but for its final line feeds. */
function leavesNoSign(whole, end) {
  const lineStart = whole.lastIndexOf("\n", end - 1) + 1;
  const lineEnd = end === lineStart ? end : whole.indexOf("\n", end) + 1;
  const beforeBoundary = /^\n*(?:diff --git |@@ |From |-- \n|\\ |$)/.test(whole.slice(lineEnd));
  const atLineEnd = end === lineStart || whole[end] === "\n";
  const inLastLine = /^[-+ ]/.test(whole.slice(lineStart));
  return beforeBoundary && (atLineEnd || inLastLine);
}

describe("a diff that git wrote", () => {
  it.each(Object.keys(outputs))("is whole as a %s, also after $(…)", (name) => {
    expect(parseDiff(outputs[name]).warnings).toEqual([]);
    expect(parseDiff(outputs[name].replace(/\n+$/, ""))).toEqual(parseDiff(outputs[name]));
  });

  it.each(["diff", "binary"])("shows every cut of a %s but one at a boundary", (name) => {
    const whole = outputs[name];
    for (let end = 1; end < whole.length; end++) {
      const part = whole.slice(0, end);
      if (!leavesNoSign(whole, end)) expect(looksWhole(part), part.slice(-200)).toBe(false);
    }
  });

  it("shows every cut of a series but one that leaves its first mail or all of them", () => {
    const { series } = outputs;
    const first = series.slice(0, series.indexOf("\nFrom ") + 1);
    const lastLineOf = (text) => text.lastIndexOf("\n", text.lastIndexOf("\n-- \n") - 1);
    for (let end = 1; end < series.lastIndexOf("\n-- \n") + 5; end++) {
      if (end > lastLineOf(first) - 100 && end <= first.length) continue;
      const part = series.slice(0, end);
      expect(looksWhole(part), part.slice(-200)).toBe(false);
    }
  });

  it("shows a cut of any change, at any byte", async () => {
    const line = fc.constantFrom("a", "call(b)", "", "-- x", "- item", "@@ -1 +1 @@", "diff --git");
    const content = fc
      .array(line, { minLength: 1, maxLength: 30 })
      .map((all) => `${all.join("\n")}\n`);
    const tree = fc.record({ a: content, "b c": content, d: content }, { requiredKeys: ["a"] });
    const property = fc.property(tree, tree, (before, after) => {
      const whole = diffOf(before, after);
      expect([looksWhole(whole), looksWhole(whole.slice(0, -1))]).toEqual([true, true]);
      for (let end = 1; end < whole.length; end++) {
        const part = whole.slice(0, end);
        if (!leavesNoSign(whole, end)) expect(looksWhole(part), part).toBe(false);
      }
    });
    await fc.assert(property, { seed: 20261231, numRuns: 15, endOnFailure: true });
  });

  it.each([
    ["a new file", {}, { "a.js": "one\nreturn allowed && signedIn\n" }],
    ["a short file", { "a.js": "one\n" }, { "a.js": "one\nreturn allowed && signedIn\n" }],
    ["a long file", { "a.js": steps() }, { "a.js": `${steps()}check(allowed && signedIn)\n` }],
  ])("shows a cut in the last line of %s", (_, before, after) => {
    const whole = diffOf(before, after);
    expect(looksWhole(whole.trimEnd())).toBe(true);
    expect(parseDiff(whole.slice(0, whole.indexOf(" &&")))).toMatchObject({
      files: [{ path: "a.js", cut: true }],
      gaps: [expect.stringMatching(/breaks off in a\.js.*Make the diff again/)],
    });
  });

  it("is whole without the blank context that an editor trims from its end", () => {
    const whole = diffOf({ "a.py": steps() }, { "a.py": steps().replace("4)\n\n", "4)\nf()\n") });
    expect(whole).toMatch(/\n \n$/);
    expect(looksWhole(`${whole.replace(/ +$/gm, "").trimEnd()}\n`)).toBe(true);
    expect(looksWhole(whole.slice(0, -2))).toBe(false);
    expect(looksWhole(diffOf({ a: "1\n\n\n" }, { a: "2\n\n\n" }).trimEnd())).toBe(true);
  });

  it("shows lines that are lost from its middle or its start", () => {
    const { diff } = outputs;
    expect(looksWhole(diff.replace(/^\+ {4}return.*\n/m, ""))).toBe(false);
    expect(looksWhole(diff.slice(diff.lastIndexOf("-    return")))).toBe(false);
  });
});
