import { createTempFolder } from "@revtrace/testkit";
import { afterAll, expect, test } from "vitest";
import { distanceBetween, LINE_TOLERANCE } from "../scoring/place.ts";
import { casesFromSuite, parseSuiteChange, readSuite } from "./suite.ts";

const folder = createTempFolder();
afterAll(() => folder[Symbol.dispose]());
const suite = await readSuite();
const cases = await casesFromSuite(suite, folder.path, { env: process.env });

test.each(cases)("each label of $name is on lines that git shows as added", (labelled) => {
  const { expected, rejected, files } = labelled;
  const added = files.flatMap(({ path, hunks }) =>
    hunks
      .flatMap(({ lines }) => lines)
      .filter(({ kind, text }) => kind === "added" && text.trim() !== "")
      .map(({ newLine }) => `${path}:${newLine}`),
  );
  const places = [...expected, ...rejected].flatMap(({ path, startLine, endLine }) =>
    Array.from({ length: endLine - startLine + 1 }, (_, at) => `${path}:${startLine + at}`),
  );
  expect(added).toEqual(expect.arrayContaining(places));
  expect(added).not.toEqual([]);
});

test("no one line is near two expected labels, so the place tells them apart", () => {
  const distances = cases.flatMap(({ expected }) =>
    expected.flatMap((a, at) => expected.slice(at + 1).map((b) => distanceBetween(a, b))),
  );
  expect(Math.min(...distances)).toBeGreaterThan(2 * LINE_TOLERANCE);
});

test("it has clean changes, and cross-file bugs whose other half is outside the diff", () => {
  const crossFile = cases.filter(({ expected }) =>
    expected.some(({ contextNeeded }) => contextNeeded === "repo"),
  );
  expect(cases.filter(({ expected }) => expected.length === 0)).toHaveLength(4);
  expect(new Set(cases.map(({ language }) => language)).size).toBe(6);
  expect(crossFile).toHaveLength(4);
  for (const { name, files } of crossFile) {
    const { after } = suite.find((change) => change.name === name);
    expect(Object.keys(after).length).toBeGreaterThan(files.length);
  }
});

test("a change's repository holds its own files and no other's", async () => {
  const { repository, source } = cases.find(({ name }) => name === "python-token-owner");
  const workspace = repository.workspaceAt((await repository.readChange(source)).revisions);
  const { matches } = await workspace.search({ texts: ["def "], limit: 10 });
  expect(matches.map(({ path }) => path)).toEqual([
    "app/greeting.py",
    "app/guard.py",
    "app/tokens.py",
  ]);
});

test.each(["absent", "x"])("a quote that doesn't name one place is an error: %s", (replace) => {
  const edits = [{ path: "a", replace, with: "y" }];
  const yaml = JSON.stringify({
    language: "",
    title: "",
    files: { a: "x x" },
    edits,
    expected: [],
  });
  expect(() => parseSuiteChange("c", yaml)).toThrow(/exactly once/);
});
