import { claim, diffOf, lensReply } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { CART_DIFF, largeFiles, OFF_BY_ONE, reviewWith } from "../../testing/harness.ts";
import { startPushes } from "../../testing/pushes.ts";
import { storedInMemory } from "../../testing/stored-in-memory.ts";

const filesOf = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}.py`, `run(${n})\n`]));
const refusing =
  (word, refusal = { status: 403 }) =>
  ({ text }) =>
    text.includes(word) ? refusal : undefined;
const failedIn = ({ files }) =>
  files.filter(({ coverage }) => coverage === "failed").map(({ path }) => path);

test.each([
  ["a 403", { status: 403 }],
  ["a 400", { status: 400 }],
  ["a 413", { status: 413 }],
  ["a model's refusal", { text: "", ending: "refused" }],
])("%s fails one file, and the rest of its unit is cached", async (_, refusal) => {
  const push = await startPushes();
  const change = { base: {}, edits: { ...filesOf(8), "f3.py": "forbidden\n" } };

  const first = await push({ ...change, script: { logic: refusing("forbidden", refusal) } });
  expect(first.report).toMatchObject({ status: "partial", passed: false });
  expect(failedIn(first.report)).toEqual(["f3.py"]);
  // The whole, and two halves for each of three splits.
  expect(first.requests).toHaveLength(7);

  const { report } = await push(change);
  expect(report).toMatchObject({ status: "success", etrace: { reused: 7 } });
});

test("the search ends when every request is refused", async () => {
  const diff = diffOf({}, filesOf(200));
  const { report, roles } = await reviewWith({ logic: () => ({ status: 400 }) }, { diff });
  expect(report.status).toBe("reviewer_failed");
  expect(failedIn(report)).toHaveLength(200);
  expect(roles).toHaveLength(25);
});

test("many refused units in a row don't cost a later one its review", async () => {
  const refused = Array.from({ length: 9 }, (_, n) => `bad${n}.py`);
  const diff = diffOf({}, largeFiles(...refused, "good.py"));
  const script = { logic: refusing("bad", { status: 400 }) };
  const { report } = await reviewWith(script, { diff, concurrency: 1 });
  expect(failedIn(report)).toEqual(refused);
});

test("a file that is too long for the server is read in parts", async () => {
  const logic = ({ text }) => {
    if (text.includes('", 0,') && text.includes('", 400,')) return { status: 413 };
    const evidence = 'print("a.py", 400, "some words")';
    return text.includes(evidence) ? lensReply(claim({ path: "a.py", evidence })) : undefined;
  };
  const { report } = await reviewWith({ logic }, { diff: diffOf({}, largeFiles("a.py")) });
  expect(report).toMatchObject({ status: "success", findings: [{ line: 401 }] });
});

test.each(["security", "verifier"])("a finding outlives a split by %s", async (role) => {
  const diff = CART_DIFF + diffOf({}, { "odd.py": "forbidden\n" });
  // Only the look at the whole finds it.
  const logic = ({ text }) =>
    text.includes("forbidden") && text.includes("cart.py") ? lensReply(OFF_BY_ONE) : undefined;
  const options = { diff, rules: { sensitive: ["odd.py"] } };
  const { report } = await reviewWith({ logic, [role]: refusing("forbidden") }, options);
  expect(report.findings).toMatchObject([{ path: "cart.py", verdict: "verified" }]);
  expect(failedIn(report)).toEqual(role === "security" ? ["odd.py"] : []);
});

test("a resumed run pays for none of the halves again", async () => {
  const script = { logic: refusing("run(2)", { text: "", ending: "refused" }) };
  const options = { diff: diffOf({}, filesOf(6)), artifacts: storedInMemory() };

  const first = await reviewWith(script, options);
  const resumed = await reviewWith(script, options);

  expect(failedIn(first.report)).toEqual(["f2.py"]);
  expect(resumed.report.files).toEqual(first.report.files);
  expect(resumed.roles).toEqual([]);
});
