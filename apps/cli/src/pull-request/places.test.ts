import { claim, lensReply } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createPullScene } from "./scene.fixture.ts";

const SLOW = { timeout: 120_000 };
const CODE = { "a.py": "charge(order.total)", "b.py": "refund(ticket.price)", "c.py": "pay(fee)" };
const at = (path) => ({ path, line: 1, evidence: CODE[path] });

async function withComment() {
  let paths = ["a.py", "b.py"];
  const logic = () => {
    const [first, ...alsoAt] = paths.map(at);
    return first
      ? lensReply(claim({ ...first, alsoAt, suggestion: "charge(cents)" }))
      : lensReply();
  };
  const comparer = () => ({ json: { verdicts: [{ index: 2, reason: "So.", sameAs: 1 }] } });
  const scene = await createPullScene(
    { logic, comparer },
    {},
    { collaborators: { lead: "maintain" } },
  );
  const push = (files, found) => {
    paths = found;
    scene.repository.commit("Edit", files);
    return scene.review(["--post"]);
  };
  await push({ "a.py": `${CODE["a.py"]}\n`, "b.py": `${CODE["b.py"]}\n` }, paths);
  return Object.assign(scene, { push, summary: () => scene.pull.comments[0].body });
}

test("a finding has one comment, which is resolved with its last place", SLOW, async () => {
  await using scene = await withComment();
  const { pull, push, summary } = scene;
  const comments = () => pull.threads.map(({ comments }) => comments[0].body);
  expect(comments()).toEqual([expect.stringMatching(/Also at.*b\.py:1.*only these lines/s)]);
  expect(summary()).toMatch(/### New \(1\)\n\n.*`a\.py:1`, `b\.py:1`/);

  expect((await push({ "a.py": "charge(cents)\n" }, [])).exitCode).toBe(1);
  expect(comments()).toEqual([expect.not.stringContaining("Fixed")]);
  expect(summary()).toMatch(/0 new, 0 fixed, 1 still open.* · `b\.py:1` · \[comment/s);

  expect((await push({ "b.py": "refund(cents)\n" }, [])).exitCode).toBe(0);
  expect(comments()).toEqual([expect.stringContaining("Fixed")]);
  expect(summary()).toContain("0 new, 1 fixed, 0 still open");
});

test("a thumbs-down quiets the places that the comment lists, and no later one", SLOW, async () => {
  await using scene = await withComment();
  const { pull, push, summary } = scene;
  const { report } = await push({ "c.py": `${CODE["c.py"]}\n` }, Object.keys(CODE));
  expect([report.findings.length, pull.threads.length]).toEqual([1, 1]);
  expect(summary()).toMatch(/1 still open.*Also at.*c\.py:1/s);

  pull.react(pull.threads[0].comments[0].id, "lead", "THUMBS_DOWN");
  expect((await scene.review(["--post"])).report).toMatchObject({
    passed: false,
    findings: [{ path: "c.py" }],
    dismissed: [{ path: "a.py", otherPlaces: [{ path: "b.py" }] }],
  });
  expect(summary()).toMatch(/### New \(1\).*### Dismissed \(1\)/s);
});
