import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { listLocations, listOutcomes, runChecks } from "../checks.fixture.ts";

const OUR_PACKAGES = join(import.meta.dirname, "../../../../../node_modules");
const tsconfig = (options, more) =>
  JSON.stringify({ compilerOptions: { lib: ["es5"], skipLibCheck: true, ...options }, ...more });

test("tsc places errors, tells the reviewers of a broken caller, and writes nothing", async () => {
  using repository = createTempRepository({
    "web/tsconfig.json": tsconfig({ composite: true }),
    "web/a (1).ts": "export const price = 1;\n",
    "web/caller.ts": `import { price } from "./a (1)";\nexport const total: number = price;\n`,
  });
  repository.write({ "web/a (1).ts": "export const price: string = 1;\n" });
  const [result] = await runChecks(repository);
  expect(listLocations(result)).toEqual([
    "web/a (1).ts:1 high ts2322",
    "web/caller.ts:2 high ts2322",
  ]);
  expect(result.failures).toContain("caller.ts(2,14): error TS2322");
  repository.write({ "web/a (1).ts": "export const price = 2;\n" });
  expect(listOutcomes(await runChecks(repository))).toEqual({ "tsc (web)": "passed" });
  expect(repository.git("status", "--porcelain")).toBe(` M "web/a (1).ts"\n`);
});

test("tsc follows a config that only refers to others", async () => {
  using repository = createTempRepository({
    "tsconfig.json": `// The parts\n{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }`,
    "tsconfig.app.json": tsconfig({}, { include: ["src"] }),
  });
  repository.write({ "src/a.ts": "export const a: string = 1;\n" });
  expect(listLocations((await runChecks(repository))[0])).toEqual(["src/a.ts:1 high ts2322"]);
});

test("tsc doesn't blame the change for a reference that isn't built", async () => {
  using repository = createTempRepository({
    "lib/tsconfig.json": tsconfig({ composite: true }),
    "lib/index.ts": "export const a = 1;\n",
    "app/tsconfig.json": tsconfig({}, { references: [{ path: "../lib" }] }),
  });
  repository.write({ "app/a.ts": `export { a } from "../lib/index";\n` });
  expect(listOutcomes(await runChecks(repository))["tsc (app)"]).toMatch(/not built.*tsc --build/);
});

test("ESLint reads oddly named files, and says nothing of ignored ones", async () => {
  using repository = createTempRepository({
    "eslint.config.mjs": `export default [{ ignores: ["old.js"] }, { rules: { "no-debugger": 2, "no-var": 1 } }];`,
  });
  repository.write({
    "--fix.js": "var a;\n",
    "[id] page.js": "\ndebugger;\n",
    "broken.js": "let (\n",
    "old.js": "debugger;\n",
  });
  const [result] = await runChecks(repository);
  expect(listLocations(result)).toEqual([
    "--fix.js:1 low no_var",
    "[id] page.js:2 medium no_debugger",
    "broken.js:1 high check",
  ]);
  expect(result.failures).toBe("");
});

test("Biome gives every diagnostic, and passes clean or ignored files", async () => {
  using repository = createTempRepository({
    "web/biome.json": JSON.stringify({ files: { includes: ["**", "!old.js"] } }),
  });
  repository.write({ "web/old.js": "debugger;\n" });
  expect(listOutcomes(await runChecks(repository))).toEqual({ "biome (web)": "passed" });
  repository.write({ "web/-a b.js": "export const a = 1;\n" });
  expect(listOutcomes(await runChecks(repository))).toEqual({ "biome (web)": "passed" });
  repository.write({ "web/-a b.js": "debugger;\n".repeat(30) });
  const places = listLocations((await runChecks(repository))[0]);
  expect(places).toHaveLength(30);
  expect(places).toContain("web/-a b.js:30 medium lint_suspicious_no_debugger");
});

test("an installed Vitest runs in a copy, and gives the same text as in place", async () => {
  using repository = createTempRepository({
    ".gitignore": "node_modules\n",
    "package.json": JSON.stringify({ type: "module", scripts: { test: "vitest --globals" } }),
    "node_modules/.keep": "",
  });
  for (const name of [".bin", "vitest"]) {
    symlinkSync(join(OUR_PACKAGES, name), join(repository.path, "node_modules", name));
  }
  repository.commit("Test", { "a.test.js": `test("adds", () => expect(1 + 1).toBe(3));\n` });
  const selection = { base: "HEAD~", head: "HEAD" };
  const inPlace = await runChecks(repository, { selection });
  expect(inPlace[0].failures).toContain("expected 2 to be 3");
  repository.write({ "a.test.js": "" });
  expect(await runChecks(repository, { selection })).toEqual(inPlace);
});

test.for([
  ["tsc", { "tsconfig.json": tsconfig({ nope: true }) }, /nope/],
  ["eslint", { "eslint.config.mjs": `import "not-installed";` }, /not-installed/],
  ["biome", { "biome.json": `{ "nope": 1 }` }, /nope/],
])("%s with a broken config is incomplete", async ([name, files, problem]) => {
  using repository = createTempRepository(files);
  repository.write({ "a.ts": "export const a = 1;\n" });
  expect(await runChecks(repository)).toMatchObject([
    { name, outcome: "incomplete", problem: expect.stringMatching(problem) },
  ]);
});
