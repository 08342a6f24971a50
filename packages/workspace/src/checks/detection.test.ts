import { chmodSync } from "node:fs";
import { join } from "node:path";
import { createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { listOutcomes, runChecks } from "./checks.fixture.ts";

const withTest = (test, more) => JSON.stringify({ scripts: { test }, ...more });
const NO_TOOLS = { env: { PATH: "" } };

const MONOREPO = {
  "ruff.toml": "",
  "biome.json": "{}",
  "api/pyproject.toml": "",
  "api/tests/requirements.txt": "",
  "api/tests/test_app.py": "",
  "api/app.py": "app = 1\n",
  "web/package.json": withTest("vitest"),
  "web/tsconfig.json": "{}",
  "web/eslint.config.js": "",
  "web/lib/package.json": withTest('echo "Error: no test specified" && exit 1'),
  "worker/go.mod": "",
  "worker/gone.go": "package worker\n",
};

test.for([
  [{ "api/app.py": "x" }, ["ruff", "pytest (api)"]],
  [{ "api/app.py": null }, ["pytest (api)"]],
  [{ "api/app.py": null, "app.txt": "app = 1\n" }, ["pytest (api)"]],
  [{ "api/tests/prices.csv": "x" }, ["pytest (api)"]],
  [{ "api/static/page.js": "x" }, ["biome"]],
  [{ "scripts/tidy.py": "x" }, ["ruff"]],
  [{ "web/lib/a.ts": "x" }, ["tsc (web)", "eslint (web)", "biome", "npm test (web)"]],
  [{ "worker/gone.go": null }, ["go vet (worker)", "go test (worker)"]],
  [{ "README.md": "x" }, []],
])("%j calls for %j, and a missing tool is incomplete", async ([change, names]) => {
  using repository = createTempRepository(MONOREPO);
  repository.write(change);
  const missing = expect.stringMatching(/^\w+ was not found\. Install/);
  expect(listOutcomes(await runChecks(repository, NO_TOOLS))).toEqual(
    Object.fromEntries(names.map((name) => [name, missing])),
  );
});

test("a package's users in the repository are checked too, however indirect", async () => {
  const uses = (name, other) => withTest("vitest", { name, dependencies: { [other]: "*" } });
  using repository = createTempRepository({
    "lib/package.json": uses("lib", "app"),
    "ui/package.json": uses("ui", "lib"),
    "app/package.json": uses("app", "ui"),
    "other/package.json": uses("other", "zod"),
  });
  repository.write({ "lib/a.js": "x" });
  const names = (await runChecks(repository, NO_TOOLS)).map(({ name }) => name);
  expect(names).toEqual(["npm test (app)", "npm test (lib)", "npm test (ui)"]);
});

test("detects from the revision, not from what is checked out", async () => {
  using repository = createTempRepository({ "a.py": "" });
  repository.commit("Lint", { "a.py": "x", "pyproject.toml": "[tool.ruff.lint]\r\n" });
  repository.write({ "pyproject.toml": "# no ruff here\n" });
  const selection = { base: "HEAD~", head: "HEAD" };
  expect(await runChecks(repository, { ...NO_TOOLS, selection })).toMatchObject([{ name: "ruff" }]);
  expect(await runChecks(repository, { ...NO_TOOLS, selection: { base: "HEAD~" } })).toEqual([]);
});

test("prefers the project's own tool, and lints a project whole when very many files changed", async () => {
  using repository = createTempRepository({ "ruff.toml": "", ".gitignore": ".venv\n" });
  const tool = (name) => `#!/bin/sh\necho '{"diagnostics":[{"message":"${name}' "$*" '"}]}'`;
  repository.write({ ".venv/bin/ruff": tool("own"), "bin/ruff": tool("other"), "a.py": "x" });
  for (const path of [".venv/bin/ruff", "bin/ruff"]) chmodSync(join(repository.path, path), 0o755);
  const env = { PATH: join(repository.path, "bin") };
  expect((await runChecks(repository, { env }))[0].failures).toMatch(/^own check .* \.\/a\.py$/);
  repository.write(Object.fromEntries(Array.from({ length: 900 }, (_, n) => [`m${n}.py`, "x"])));
  expect((await runChecks(repository, { env }))[0].failures).toMatch(/^own check .* \.$/);
});

test("a failing test script gives the same text in place and in a copy", async () => {
  using repository = createTempRepository({ "package.json": `\uFEFF${withTest("node --test")}` });
  repository.commit("Add a test", {
    "sum.test.js": `const { test } = require("node:test");
      test("passes", () => {});
      test("adds", () => require("node:assert").equal(1 + 1, 3));`,
  });
  const selection = { base: "HEAD~", head: "HEAD" };
  const inPlace = await runChecks(repository, { selection });
  expect(inPlace).toMatchObject([{ name: "npm test", outcome: "failed" }]);
  expect(inPlace[0].failures).toMatch(/adds.*2 == 3.*\(sum\.test\.js:3/s);
  repository.write({ "sum.test.js": "" });
  expect(await runChecks(repository, { selection })).toEqual(inPlace);
  expect(listOutcomes(await runChecks(repository))).toEqual({ "npm test": "passed" });
});

test.for([
  [withTest("no-such-runner"), /no-such-runner.*not found.*Install the project's/],
  [withTest("exit 0", { devDependencies: { vitest: "5" } }), /no node_modules\. Install/],
  ["{ scripts", /package\.json can't be read/],
])("the test script of %s is incomplete", async ([manifest, problem]) => {
  using repository = createTempRepository({ "package.json": manifest });
  repository.write({ "a.js": "x" });
  expect(listOutcomes(await runChecks(repository))["npm test"]).toMatch(problem);
});
