import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { createFixScene, fixes, simplePlot, verdicts } from "./scene.fixture.ts";

const SHOP_TEST = `import assert from "node:assert";
import { test } from "node:test";
import { discount } from "./discount.js";
import { total } from "./total.js";

test("an empty cart is free", () => assert.equal(total([]), 0));
test("a tenth off", () => assert.equal(discount(200, 10), 180));
`;
const oneLiner = (head, body) => `export function ${head} {\n${body}\n}\n`;
const shop = (total, discount, owner) => ({
  "total.js": oneLiner("total(prices)", total),
  "discount.js": oneLiner("discount(price, percent)", discount),
  "owner.js": oneLiner("mayEdit(user, cart)", owner),
});
const BUGS = [
  "  return prices.slice(1).reduce((a, b) => a + b, 0);",
  "  return price - (price * percent) / 100;",
  "  return user.id == cart.ownerId;",
];
const GOOD = "  return prices.reduce((a, b) => a + b, 0);";
const BREAKS_A_TEST = "  return Math.max(price - percent, 0);";
const FAULTY = "  return user.id === cart.ownerId || !user.id;";

test("of a good fix, one that breaks a test and one that the re-review faults, only the first survives", async () => {
  await using scene = await createFixScene({
    base: {
      "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test" } }),
      "shop.test.js": SHOP_TEST,
      ...shop("  return 0;", "  return price;", "  return false;"),
    },
    change: shop(...BUGS),
    claims: [
      { path: "total.js", line: 2, evidence: BUGS[0], suggestion: GOOD },
      { path: "discount.js", line: 2, evidence: BUGS[1], suggestion: BREAKS_A_TEST },
      { path: "owner.js", line: 2, evidence: BUGS[2] },
    ],
    editor: () => fixes([[2, BUGS[2], FAULTY]]),
    faults: (text) =>
      text.includes(FAULTY)
        ? [{ path: "owner.js", line: 2, evidence: FAULTY, title: "Guests may edit any cart" }]
        : [],
  });
  await scene.review();
  const before = scene.gitState();

  const { stdout, stderr, exitCode } = await scene.run("fix", "--run-checks");
  const said = stderr.replace(/\s+/g, " ");
  expect(said).toContain("3 findings: 1 resolved, 2 reverted.");
  expect(said).toMatch(
    /discount\.js:2 \w+ The edit breaks the check npm test, which passed before/,
  );
  expect(said).toMatch(
    /owner\.js:2 \w+ The edit brings a new high finding at owner\.js:2: Guests may edit any cart/,
  );
  expect(exitCode).toBe(1);
  expect(scene.gitState()).toEqual(before);
  expect(scene.scratchLeft()).toEqual([]);

  const patch = join(scene.temp.path, "fix.patch");
  writeFileSync(patch, stdout);
  scene.repository.git("apply", patch);
  for (const [path, text] of Object.entries(shop(GOOD, BUGS[1], BUGS[2]))) {
    expect(scene.read(path).toString()).toBe(text);
  }
}, 60_000);

test("fixes that pass alone and clash together keep the more severe", async () => {
  const plot = simplePlot("a.py", "b.py", "c.py");
  plot.claims[1].severity = "critical";
  const clash = (text) => ["a.py", "b.py"].every((path) => text.includes(`File "${path}"`));
  await using scene = await createFixScene({
    ...plot,
    faults: (text) => (clash(text) ? [{ path: "a.py", line: 2, evidence: "y = 2" }] : []),
  });
  await scene.review();
  const { byPath, report } = await scene.fix("--apply");
  expect(byPath["a.py"].reason).toContain(
    "passes alone, but with the fixes to b.py it brings a new",
  );
  expect([report.status, report.applied]).toEqual(["success", true]);
  expect(["a.py", "b.py", "c.py"].map((path) => `${scene.read(path)}`.at(-2))).toEqual([
    "1",
    "2",
    "2",
  ]);
  expect(scene.repository.git("diff", "--cached")).toBe("");
});

test("the model's word decides whether a defect is gone, and no word means no fix", async () => {
  const answers = { a: verdicts("remains"), b: verdicts("reduced"), c: verdicts() };
  await using scene = await createFixScene({
    ...simplePlot("a.py", "b.py", "c.py"),
    confirmer: ({ text }) => answers[/The file "(\w)/.exec(text)[1]],
  });
  await scene.review();
  const { byPath, report, exitCode } = await scene.fix();
  expect(byPath).toMatchObject({
    "a.py": { outcome: "reverted", reason: expect.stringContaining("doesn't remove the defect") },
    "b.py": { outcome: "partly_resolved" },
    "c.py": { outcome: "reverted", reason: expect.stringContaining("could not be validated") },
  });
  expect([exitCode, report.patch.match(/^\+\+\+ .*/gm)]).toEqual([3, ["+++ b/b.py"]]);
});

test("an edit that doesn't parse is reverted before any call", async () => {
  const plot = simplePlot("a.py");
  plot.claims[0].suggestion = "y = (2";
  await using scene = await createFixScene(plot);
  await scene.review();
  const { report } = await scene.fix();
  expect(report).toMatchObject({ patch: "", usage: { calls: 0 } });
  expect(report.findings[0].reason).toBe("The edit leaves a syntax error in a.py.");
});

test("one budget pays for every review and question of a fix", async () => {
  await using scene = await createFixScene(simplePlot("a.py", "b.py", "c.py"));
  await scene.review();
  const { id } = (await scene.fix()).byPath["a.py"];
  const { usage } = (await scene.fix("--id", id)).report;
  const enoughForOne = String(Math.round((usage.inputTokens + usage.outputTokens) * 1.5));
  const { report, exitCode } = await scene.fix("--max-tokens", enoughForOne, "--concurrency", "1");
  expect(report.findings.map(({ outcome }) => outcome)).toEqual([
    "resolved",
    "reverted",
    "reverted",
  ]);
  expect([exitCode, report.reasons.join()]).toEqual([3, expect.stringContaining("ran out")]);
});

test("a secret reaches neither the model nor an artifact, and the patch still applies", async () => {
  const key = ["ghp", "R7mQ2xLk9VbN4tYc8WzH1sDf6GjA3pUe5KoX"].join("_");
  const [line, masked] = [key, "[REDACTED:github_token]"].map((text) => `token = "${text}"`);
  const replies = [
    fixes([[1, `${masked}\ny = 1`, `${masked}  # mended\ny = 2`]]),
    fixes([[1, `${masked}\ny = 1`, `${masked}\ny = 2`]]),
  ];
  await using scene = await createFixScene({
    base: { "a.py": `${line}\ny = 0\n` },
    change: { "a.py": `${line}\ny = 1\n` },
    claims: [{ path: "a.py", line: 2, evidence: "y = 1" }],
    editor: () => replies.shift(),
  });
  const { artifactPath } = await scene.review();
  const { stderr, report } = await scene.fix("--apply", "--trace", "console");
  expect([`${scene.read("a.py")}`, replies]).toEqual([`${line}\ny = 2\n`, []]);
  expect(report.patch).toContain(key);
  expect(stderr).toContain("The patch shows a credential");
  expect(stderr).toMatch(/stage\.edit.*stage\.review.*stage\.confirm.*pr_fix_pipeline/s);

  const stored = readdirSync(artifactPath, { recursive: true }).filter((name) =>
    name.endsWith(".json"),
  );
  expect(stored.join()).toMatch(/fix\.json.*review_0_logic/);
  const texts = stored.map((name) => readFileSync(join(artifactPath, name), "utf8"));
  expect([...texts, stderr, JSON.stringify(scene.server.requests)].join()).not.toContain(key);
});

test("a finding on a deleted line goes to the model, which may decline another", async () => {
  await using scene = await createFixScene({
    base: { "a.py": "check()\nrun()\nx = 0\n" },
    change: { "a.py": "run()\nx = 1\n" },
    claims: [
      { path: "a.py", line: 1, evidence: "check()", suggestion: "check(1)", severity: "critical" },
      { path: "a.py", line: 2, evidence: "x = 1" },
    ],
    editor: () => fixes([[1, "run()", "check()\nrun()"]], []),
  });
  await scene.review();
  const { report } = await scene.fix("--apply");
  expect(report.findings).toMatchObject([
    { outcome: "resolved", editedBy: "model" },
    { outcome: "left" },
  ]);
  expect(`${scene.read("a.py")}`).toBe("check()\nrun()\nx = 1\n");
});

test("a killed fix leaves the user's state alone, and the next one clears its scratch copy", async () => {
  const plot = simplePlot("a.js");
  // The check runs until its folder is removed, or the test is long over.
  const wait = `const fs = require("fs");
if (fs.existsSync(process.env.HOME + "/../hold")) {
  fs.writeFileSync(process.env.HOME + "/../running", process.cwd());
  setInterval(() => fs.existsSync(__filename) || process.exit(), 50);
  setTimeout(process.exit, 30000);
}`;
  const manifest = JSON.stringify({ scripts: { test: "node wait.js" } });
  await using scene = await createFixScene({
    ...plot,
    base: { ...plot.base, "package.json": manifest, "wait.js": wait },
  });
  scene.repository.git("stash", "store", scene.repository.git("stash", "create").trim());
  await scene.review();
  const before = scene.gitState();
  writeFileSync(join(scene.temp.path, "hold"), "");

  const { child, result } = scene.start(["fix", "--run-checks", "--apply"]);
  const copy = await vi.waitUntil(
    () =>
      existsSync(join(scene.temp.path, "running")) &&
      readFileSync(join(scene.temp.path, "running"), "utf8"),
    { timeout: 20_000 },
  );
  expect((await scene.run("fix")).stderr).toContain("Another revtrace fix is running");
  child.kill("SIGKILL");
  await result;
  expect([existsSync(copy), scene.gitState()]).toEqual([true, before]);

  expect((await scene.fix()).exitCode).toBe(0);
  expect(scene.scratchLeft()).toEqual([]);
}, 60_000);

test("Ctrl-C applies nothing", async () => {
  let asked = false;
  await using scene = await createFixScene({
    ...simplePlot("a.py"),
    confirmer() {
      asked = true;
      return { hang: true };
    },
  });
  await scene.review();
  const before = scene.gitState();
  const { child, result } = scene.start(["fix", "--apply"]);
  await vi.waitUntil(() => asked, { timeout: 20_000 });
  child.kill("SIGINT");
  expect(await result).toMatchObject({ exitCode: 130, stdout: "" });
  expect([scene.gitState(), scene.scratchLeft()]).toEqual([before, []]);
});

test.each([
  ["resolved", [[2, "y = 1", "y = 2"]], "At all 2 places."],
  ["partly_resolved", [], "At b.py:2: The model made no edit"],
])("a finding in two files is %s by what becomes of both", async (outcome, edits, reason) => {
  const plot = simplePlot("a.py", "b.py");
  const claims = [{ ...plot.claims[0], alsoAt: [plot.claims[1]] }];
  await using scene = await createFixScene({ ...plot, claims, editor: () => fixes(edits) });
  await scene.review();
  const { report } = await scene.fix();
  expect(report.findings).toMatchObject([{ outcome, reason: expect.stringContaining(reason) }]);
  expect([report.passed, report.edits.length]).toEqual([edits.length > 0, 1 + edits.length]);
});
