import { createTempRepository } from "@revtrace/testkit";
import { expect, test, vi } from "vitest";
import { listLocations, listOutcomes, runChecks } from "../checks.fixture.ts";

// With an empty build cache, Go first compiles its standard library.
vi.setConfig({ testTimeout: 300_000 });

const total = (body, imports = "") =>
  `package cart\n${imports}\nfunc Total() int {\n\t${body}\n}\n`;
const MODULE = {
  "shop/go.mod": "module shop\n\ngo 1.19\n",
  "shop/cart/cart.go": total("return 1"),
  "shop/shop_test.go": `package shop

import ("shop/cart"; "testing")

func TestTotal(t *testing.T) {
	if got := cart.Total(); got != 1 {
		t.Errorf("got %d in %s", got, t.TempDir())
	}
}
`,
};

async function checksAfter(code) {
  using repository = createTempRepository(MODULE);
  repository.write({ "shop/cart/cart.go": code });
  const results = await runChecks(repository);
  expect(repository.git("status", "--porcelain")).toBe(" M shop/cart/cart.go\n");
  return results;
}

test("a sound change passes", async () => {
  expect(listOutcomes(await checksAfter(total("return 2 - 1")))).toEqual({
    "go vet (shop)": "passed",
    "go test (shop)": "passed",
  });
});

test("vet places its findings, and a test in another package fails with stable text", async () => {
  const code = total(`return len(fmt.Sprintf("%d", "one"))`, `import "fmt"`);
  const [vet, tests] = await checksAfter(code);
  expect(listLocations(vet)).toEqual(["shop/cart/cart.go:4 medium printf"]);
  expect(tests.failures).toMatch(/--- FAIL: TestTotal\n\s+shop_test.go:7: got \d+/);
  expect(await checksAfter(code)).toEqual([vet, tests]);
});

test("code that doesn't compile is one high finding", async () => {
  const [vet, tests] = await checksAfter(total("return missing"));
  expect(listLocations(vet)).toEqual(["shop/cart/cart.go:4 high compile"]);
  expect(tests).toMatchObject({ outcome: "failed", failures: expect.stringMatching(/undefined/) });
});

test("a module that isn't there is not downloaded", async () => {
  const results = await checksAfter(total("return 1", `import _ "example.invalid/absent"`));
  const incomplete = { outcome: "incomplete", problem: expect.stringContaining("go mod download") };
  expect(results).toMatchObject([incomplete, incomplete]);
});
