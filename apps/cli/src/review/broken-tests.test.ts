import { chmodSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { reviewWithChecks, summarise, withScript } from "./broken-tests.fixture.ts";

const GOOD = { "add.js": "exports.add = (a, b) => a + b;\n" };
const BAD = { "add.js": "exports.add = (a, b) => a - b;\n" };
const HARMLESS = { "add.js": "exports.add = (a, b) => b + a;\n" };
const ADDS = `require("assert").equal(require("./add").add(1, 2), 3);`;
const OLD_RED = `require("assert").fail("old");`;
const script = (code) => ({ ...GOOD, ...withScript("node t.js"), "t.js": code });
const suite = (...tests) =>
  tests.map(([name, code]) => `require("node:test")("${name}", () => { ${code} });\n`).join("");
const named = (...tests) => ({
  ...GOOD,
  ...withScript("node --test"),
  "a.test.js": suite(...tests),
});

async function review(base, change) {
  using repository = createTempRepository({ ".gitignore": "dist\nnode_modules\n", ...base });
  repository.write(change);
  return await reviewWithChecks(repository);
}

test("a script that the change turns red is a high finding, on the line that its trace names", async () => {
  const token = `ghp_${"aB3x".repeat(9)}`;
  const thrower = `exports.a = 1;\nexports.add = () => { throw Error("ghp_" + "aB3x".repeat(9)) };\n`;
  const report = await review(script(ADDS), { "a.js": "0;\n", "add.js": thrower });
  expect(report).toMatchObject({ status: "success", passed: false, warnings: [] });
  expect(report.findings).toMatchObject([
    {
      path: "add.js",
      line: 2,
      severity: "high",
      source: "npm test",
      pattern: "failing_test",
      origin: "introduced",
      verdict: "verified",
    },
  ]);
  expect(report.findings[0].explanation).toContain("[REDACTED");
  expect(JSON.stringify(report)).not.toContain(token);
});

test("the base doesn't run when all passes", async () => {
  using folder = createTempFolder();
  const log = join(folder.path, "log");
  await review(script(`require("fs").appendFileSync(${JSON.stringify(log)}, "x")`), HARMLESS);
  expect(readFileSync(log, "utf8")).toBe("x");
});

const TWO = named(["old", OLD_RED], ["adds", ADDS]);
test.for([
  ["an old red test doesn't block", TWO, HARMLESS, []],
  [
    "nor does it when its file is renamed",
    TWO,
    { "a.test.js": null, "b.test.js": TWO["a.test.js"] },
    [],
  ],
  [
    "nor when it fails in another way",
    named(["old", `throw Error(require("./add").add + "")`]),
    BAD,
    [],
  ],
  ["it hides no new one", TWO, BAD, ["add.js:1 The change breaks npm test: adds (a.test.js)"]],
  [
    "nor a namesake",
    named(["x", OLD_RED], ["x", ADDS]),
    BAD,
    ["add.js:1 The change breaks npm test: x (a.test.js)"],
  ],
  [
    "a new test that fails",
    TWO,
    { "b.test.js": suite(["old", OLD_RED]) },
    ["b.test.js:1 The change breaks npm test: old (b.test.js)"],
  ],
  [
    "a file that can't load",
    TWO,
    { "a.test.js": "require('./gone');\n" },
    ["a.test.js:1 The change breaks npm test: a.test.js"],
  ],
  [
    "a new project",
    { "README.md": "" },
    { ...script(ADDS), ...BAD },
    ["t.js:1 The change breaks npm test"],
  ],
  ["a deleted file", script(ADDS), { "add.js": null }, ["add.js:1 The change breaks npm test"]],
  [
    "a renamed file",
    script(ADDS),
    { "add.js": null, "sum.js": GOOD["add.js"] },
    ["sum.js:1 The change breaks npm test"],
  ],
  [
    "data that a test reads",
    { ...script(`process.exit(require("./n.json"))`), "n.json": "0\n" },
    { "n.json": "1\n" },
    ["n.json:1 The change breaks npm test"],
  ],
])("%s", async ([, base, change, findings]) => {
  const report = await review(base, change);
  expect([summarise(report), report.passed]).toEqual([
    ["success", ...findings],
    findings.length === 0,
  ]);
});

test("every broken test is named, and another set of them has another title and id", async () => {
  const many = Array.from({ length: 60 }, (_, n) => [`adds ${n}`, ADDS]);
  const [all] = (await review(named(...many), BAD)).findings;
  for (const [name] of many) expect(all.explanation).toContain(`- ${name} (a.test.js)`);
  const [other] = (await review(named(...many.slice(0, -1), ["sums", ADDS]), BAD)).findings;
  expect([other.id === all.id, other.title === all.title]).toEqual([false, false]);
});

test("a script that fails as on the base passes with a warning, wherever its lines moved", async () => {
  const report = await review(script(OLD_RED), { "t.js": `\n\n${OLD_RED}` });
  expect(report).toMatchObject({ passed: true, warnings: [expect.stringContaining("can't show")] });
});

const BUILT = { ...BAD, "dist/built.js": "" };
const NEEDS_BUILD = named(["adds", `require("./dist/built.js"); ${ADDS}`]);
test.for([
  ["a red script fails in another way", script(ADDS + OLD_RED), BAD, "names no tests"],
  ["the base lacks build output", NEEDS_BUILD, BUILT, "lacks dist/"],
  [
    "the base lacks it and doesn't say so",
    named(["adds", `if (!require("fs").existsSync("dist")) throw Error("No"); ${ADDS}`]),
    BUILT,
    "another result",
  ],
  [
    "only the working tree fails",
    named(["x", `if (require("fs").existsSync("dist")) throw Error("No")`]),
    BUILT,
    "another result",
  ],
  [
    "an old failure keeps a command from running",
    { ...TWO, ...withScript("node --test && node t.js") },
    HARMLESS,
    "stops at old",
  ],
  [
    "both sides use an upgraded package",
    { ...TWO, ...withScript("node --test", { dependencies: { a: "1" } }) },
    { ...withScript("node --test", { dependencies: { a: "2" } }), "node_modules/a/index.js": "" },
    "replaces packages",
  ],
])("the review is partial when %s", async ([, base, change, reason]) => {
  const report = await review(base, change);
  expect(summarise(report)).toEqual(["partial"]);
  expect(report.reasons.join()).toContain(reason);
});

test("the review is partial when both sides are copies that lack build output", async () => {
  using repository = createTempRepository({ ".gitignore": "dist\n", ...NEEDS_BUILD });
  repository.write(BUILT);
  repository.git("add", "add.js");
  repository.write({ "add.js": "" });
  expect((await reviewWithChecks(repository, true)).reasons.join()).toContain("lacks dist/");
});

test("the base runs its own version of a linked package's command", async () => {
  const command = (code) => ({ "own/cli.js": `#!/usr/bin/env node\nprocess.exit(${code});\n` });
  using repository = createTempRepository({
    ".gitignore": "node_modules\n",
    ...withScript("own"),
    ...command(0),
  });
  chmodSync(join(repository.path, "own/cli.js"), 0o755);
  repository.commit();
  mkdirSync(join(repository.path, "node_modules/.bin"), { recursive: true });
  symlinkSync("../own", join(repository.path, "node_modules/own"));
  symlinkSync("../own/cli.js", join(repository.path, "node_modules/.bin/own"));
  repository.write(command(1));
  expect(summarise(await reviewWithChecks(repository))).toEqual([
    "success",
    "own/cli.js:2 The change breaks npm test",
  ]);
});
