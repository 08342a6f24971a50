import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { listLocations, listOutcomes, runChecks } from "../checks.fixture.ts";

const EXAMPLE = join(import.meta.dirname, "../../../../../examples/failing-pytest");
const LAST_COMMIT = { selection: { base: "HEAD~", head: "HEAD" } };

test("the example fails ruff and pytest, the same in a copy, and nothing is left behind", async () => {
  using repository = createTempRepository({ "README.md": "" });
  cpSync(EXAMPLE, join(repository.path, "shop"), { recursive: true });
  repository.commit();
  const results = await runChecks(repository, LAST_COMMIT);
  expect(listOutcomes(results)).toEqual({ "ruff (shop)": "failed", "pytest (shop)": "failed" });
  expect(listLocations(results[0])).toEqual(["shop/shipping.py:1 low f401"]);
  expect(results[1].failures).toMatch(/free_from_fifty.*assert 5 == 0.*1 failed, 1 passed$/s);
  expect(repository.git("status", "--porcelain", "--ignored")).toBe("");

  repository.write({
    "shop/shipping.py": "def shipping_cost(total):\n  return 5 * (total < 50)\n",
  });
  expect(await runChecks(repository, LAST_COMMIT)).toEqual(results);
  expect(Object.values(listOutcomes(await runChecks(repository)))).toEqual(["passed", "passed"]);
});

test("ruff reads oddly named files, obeys exclusions and fixes nothing", async () => {
  const config = `fix = true\nfix-only = true\nexclude = ["old.py"]\nlint.select = ["F", "S"]\n`;
  using repository = createTempRepository({ "ruff.toml": config });
  repository.write({
    "--fix.py": "import os\n",
    "a $(b) c.py": "eval(unknown)\n",
    "broken.py": "x = = 1\n",
    "old.py": "import os\n",
  });
  expect(listLocations((await runChecks(repository))[0])).toEqual([
    "--fix.py:1 low f401",
    "a $(b) c.py:1 medium s307",
    "a $(b) c.py:1 high f821",
    "broken.py:1 high invalid_syntax",
  ]);
  expect(readFileSync(join(repository.path, "--fix.py"), "utf8")).toBe("import os\n");
});

test("addresses, temporary paths and mocks don't make pytest's text vary", async () => {
  using repository = createTempRepository({ "README.md": "" });
  repository.write({
    "test_a.py": `from unittest.mock import Mock
def test_a(tmp_path):
    print(tmp_path, Mock(), set("abcdefgh"), __file__)
    assert object() is None
`,
  });
  const first = await runChecks(repository);
  expect(first[0].failures).toContain("<Mock id=");
  expect(await runChecks(repository)).toEqual(first);
});

test("a copy imports its own version of a package that is installed as editable", async () => {
  using repository = createTempRepository({ ".gitignore": ".venv\n", "lib/rates.py": "VAT = 1\n" });
  repository.commit("Test it", {
    "app/pytest.ini": "",
    "app/test_a.py": "from rates import VAT\ndef test_a():\n    assert VAT == 1\n",
  });
  repository.write({
    "lib/rates.py": "VAT = 2\n",
    ".venv/lib/python3/site-packages/rates.pth": `${repository.path}/lib\n`,
  });
  expect(listOutcomes(await runChecks(repository, LAST_COMMIT))).toEqual({
    "pytest (app)": "passed",
  });
});

test.for([
  [{ "test_a.py": "import not_installed\n" }, "pytest", /none ran.*No module named 'not_inst/],
  [{ "pytest.ini": "[pytest]\naddopts = --nope\n" }, "pytest", /code 4.*--nope/],
  [{ "pytest.ini": "" }, "pytest", /found no tests/],
  [{ "ruff.toml": "nope = 1\n", "a.py": "x = 1\n" }, "ruff", /code 2.*ruff\.toml/],
])("%j leaves %s incomplete", async ([files, name, problem]) => {
  using repository = createTempRepository({ "README.md": "" });
  repository.write(files);
  expect(await runChecks(repository)).toMatchObject([
    { name, outcome: "incomplete", problem: expect.stringMatching(problem) },
  ]);
});

test.for(["sarif", "rdjson"])("a custom command can be ruff printing %s", async (format) => {
  using repository = createTempRepository({ "a b/é.py": "\nimport os\n" });
  const command = `ruff check --select F --output-format ${format}`;
  const [result] = await runChecks(repository, { custom: [{ name: "own", command, format }] });
  expect(result.diagnostics).toMatchObject([{ path: "a b/é.py", line: 2, pattern: "f401" }]);
});
