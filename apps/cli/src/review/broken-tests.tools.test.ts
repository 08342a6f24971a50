import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { createTempRepository } from "@revtrace/testkit";
import { expect, test, vi } from "vitest";
import { reviewWithChecks, summarise, withScript } from "./broken-tests.fixture.ts";

// With an empty build cache, Go first compiles its standard library.
vi.setConfig({ testTimeout: 300_000 });

async function review(base, change) {
  using repository = createTempRepository(base);
  repository.write(change);
  return await reviewWithChecks(repository);
}

const listBroken = ({ status, findings }) => [
  status,
  ...findings.flatMap(
    ({ explanation }) => explanation.split("\n\n")[0].match(/(?<=^- ).*/gm) ?? [],
  ),
];

const JAVASCRIPT = {
  "n.js": "exports.n = 1;\n",
  "a.test.js": `const assert = require("assert"), { n } = require("./n.js");
const { describe, it } = globalThis.describe ? globalThis : require("node:test");
describe("old:", () => it("is # one", () => assert.fail("x\\nnot ok 9 - y")));
describe("new", () => {
  it("passes", () => {});
  it.skip("skipped", () => {});
  describe("inner", () => it("is # one", () => assert.equal(n, 1)));
});
`,
};

test.for([
  ["node --test --test-reporter=tap", "new > inner > is # one (a.test.js)"],
  ["node --test --test-reporter=spec", "new > inner > is # one (a.test.js)"],
  ["vitest --globals", "new > inner > is # one (a.test.js)"],
  ["jest", "new › inner › is # one (a.test.js)"],
  ["mocha a.test.js", "new > inner > is # one"],
])("%s is compared test by test", async ([command, name]) => {
  const base = { ...JAVASCRIPT, ...withScript(command) };
  expect(listBroken(await review(base, { "n.js": "exports.n = 2;\n" }))).toEqual(["success", name]);
  expect(listBroken(await review(base, { "n.js": "exports.n = +1;\n" }))).toEqual(["success"]);
  expect(summarise(await review(base, { "n.js": "\nthrow Error('no');\n" }))).toEqual([
    "success",
    expect.stringMatching(/^n\.js:2 The change breaks npm test/),
  ]);
});

test.for(["vitest --globals --bail 1", "mocha --bail a.test.js", "jest --bail -i"])(
  "%s can't hide a test behind an old failure",
  async (command) => {
    const base = { ...JAVASCRIPT, "b.test.js": JAVASCRIPT["a.test.js"], ...withScript(command) };
    const report = await review(base, { "n.js": "exports.n = +1;\n" });
    expect([report.status, report.reasons.join()]).toEqual([
      "partial",
      expect.stringContaining("stops at"),
    ]);
  },
);

const PYTHON = {
  "pytest.ini": "[pytest]\naddopts = -x\n",
  "rates.py": "LIMIT = 3\n",
  "test_0.py": "import not_installed\n",
  "test_a.py": `import pytest
from rates import LIMIT
@pytest.mark.parametrize("n", [9, 1, 2], ids=lambda n: f"a - {n}")
def test_below(n):
    assert n < LIMIT
`,
};

test.for([
  ["LIMIT = 2\n", ["test_below[a - 2] (test_a.py)"]],
  ["LIMIT = 4\n", []],
  ["RENAMED = 3\n", ["test_a.py"]],
])("pytest goes on past old failures: %j", async ([code, names]) => {
  expect(listBroken(await review(PYTHON, { "rates.py": code }))).toEqual(["success", ...names]);
});

test("a conftest that can't load, and a project's first test, are findings", async () => {
  const base = { "pytest.ini": "", "rates.py": "A = 1\n", "conftest.py": "from rates import A\n" };
  const first = { "test_a.py": "def test_a():\n    assert 0\n" };
  expect(listBroken(await review(base, first))).toEqual(["success", "test_a (test_a.py)"]);
  expect(listBroken(await review(base, { "rates.py": "B = 1\n" }))).toEqual([
    "success",
    "conftest.py",
  ]);
});

test("the base imports its own code where an editable install's finder leads to the working tree", async () => {
  using repository = createTempRepository({
    ".gitignore": ".venv\n",
    "lib/rates.py": "VAT = 1\n",
    "test_a.py": "from rates import VAT\ndef test_a():\n    assert VAT == 1\n",
  });
  const run = (...args) =>
    execFileSync(args[0], args.slice(1), { cwd: repository.path }).toString().trim();
  run("python3", "-m", "venv", "--without-pip", ".venv");
  const packages = run(".venv/bin/python", "-c", "import site; print(site.getsitepackages()[0])");
  const pytest = run("python3", "-c", "import pytest; print(pytest.__path__[0])");
  const site = packages.slice(packages.indexOf(".venv"));
  repository.write({
    "lib/rates.py": "VAT = 2\n",
    ".venv/bin/pytest": `#!/bin/sh\nexec "${repository.path}/.venv/bin/python" -m pytest "$@"\n`,
    [`${site}/rates.pth`]: `${dirname(pytest)}\nimport __editable___rates_finder\n`,
    [`${site}/__editable___rates_finder.py`]: `import sys, importlib.util
MAPPING = {"rates": "${repository.path}/lib/rates"}
class Finder:
    def find_spec(name, *_):
        return importlib.util.spec_from_file_location(name, MAPPING[name] + ".py") if name in MAPPING else None
sys.meta_path.append(Finder)
`,
  });
  run("chmod", "+x", ".venv/bin/pytest");
  expect(listBroken(await reviewWithChecks(repository))).toEqual(["success", "test_a (test_a.py)"]);
});

const limit = (code) => ({ "rates/rates.go": `package rates\n\n${code}\n` });
const GO = {
  "go.mod": "module shop\n\ngo 1.19\n",
  ...limit("const Limit = 3"),
  "shop_test.go": `package shop
import ("fmt"; "shop/rates"; "testing")
func TestBelow(t *testing.T) {
	for _, n := range []int{9, 1, 2} {
		t.Run(fmt.Sprint(n), func(t *testing.T) { if n >= rates.Limit { t.Error("too large") } })
	}
}
`,
};

test.for([
  ["const Limit = 2", ["TestBelow/2 (shop)"]],
  ["const Limit = 4", []],
  ["const Renamed = 3", ["shop", "shop_test.go:5: undefined: rates.Limit"]],
])("Go is compared test by test: %s", async ([code, names]) => {
  expect(listBroken(await review(GO, limit(code))).sort()).toEqual(["success", ...names].sort());
});

test("an error that the change causes in a caller blocks, and an old one doesn't", async () => {
  const base = {
    "tsconfig.json": JSON.stringify({ compilerOptions: { lib: ["es5"], skipLibCheck: true } }),
    "price.ts": "export const price = 1;\n",
    "caller.ts": `import { price } from "./price";\nconst old: boolean = "";\nconst total: number = price;\n`,
  };
  const report = await review(base, { "price.ts": `export const price = "1";\n` });
  expect(report.findings).toMatchObject([
    { path: "price.ts", severity: "high", pattern: "error_outside_change" },
  ]);
  expect(listBroken(report)).toEqual([
    "success",
    expect.stringContaining("caller.ts:3: Type 'string'"),
  ]);
  expect(listBroken(await review(base, { "price.ts": "export const price = 2;\n" }))).toEqual([
    "success",
  ]);
});
