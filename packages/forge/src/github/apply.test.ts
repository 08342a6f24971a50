import { describe, expect, it, onTestFinished, vi } from "vitest";
import { findingAt, gone, reportOf, stillOpen } from "../plan/review.fixture.ts";
import { openScene } from "./posting.fixture.ts";

const NOTHING = { comments: 0, resolved: 0, marked: 0 };
const REVIEW = /^POST .*\/reviews$/;
const NEW_SUMMARY = /^POST .*\/issues\/1\/comments$/;
const writesTo = (forge) => forge.requests.filter(({ isWrite }) => isWrite);
const resolverOf = (forge) =>
  forge.createToken({ permissions: { contents: "write", "pull-requests": "write" } });

it("posts one review, on the head that was reviewed", async () => {
  const { forge, pull, post } = await openScene();
  await post(reportOf([findingAt(1), findingAt(2, { path: "old.txt", side: "old", endLine: 3 })]));
  expect(pull.threads[1]).toMatchObject({ side: "LEFT", startLine: 2, line: 3 });
  const reviews = forge.requests.filter(({ method, path }) => REVIEW.test(`${method} ${path}`));
  expect(reviews).toMatchObject([{ body: { commit_id: pull.headSha, event: "COMMENT" } }]);
});

it("unsigned comments don't count under a secret, though the summary is still the one to update", async () => {
  const { pull, start, post } = await openScene();
  await post(reportOf([findingAt(1)]));
  const run = await start({ secret: "a secret" });
  expect(run.posted).toMatchObject({ open: [], warnings: [expect.stringContaining("in 2 of")] });
  await run.finish(reportOf([findingAt(2)]));
  expect(pull.comments).toHaveLength(1);
  expect((await start({ secret: "a secret" })).posted.open).toMatchObject([{ id: "f2" }]);
});

describe("a fixed finding's thread", () => {
  it("is only marked where the token may not resolve it, and what to grant is said once", async () => {
    const { pull, post } = await openScene();
    await post(reportOf([findingAt(1), findingAt(2), findingAt(3)]));
    const earlier = [gone("f1"), gone("f2"), stillOpen("f3")];
    const applied = await post(reportOf([findingAt(3)], { earlier }));
    expect(applied).toMatchObject({ readOnly: false, written: { resolved: 0, marked: 2 } });
    expect(applied.warnings).toEqual([expect.stringContaining("`contents: write`")]);
    const later = await post(reportOf([], { earlier: [gone("f3")] }));
    expect(later).toMatchObject({ written: { marked: 1 }, warnings: [] });
    const saysIt = pull.threads.map(({ comments }) => comments[0].body.includes("contents: write"));
    expect(saysIt).toEqual([true, false, false]);
    expect(pull.threads[0].isResolved).toBe(false);
    expect(pull.threads[0].comments[0].body).toMatch(
      /-->\n\n✅ \*\*Fixed.*\n\n\*\*High:\*\* Bug 1/,
    );
  });

  it("is marked by the next run if that failed, and stays open once someone reopens it", async () => {
    const { forge, pull, post } = await openScene();
    const as = { token: resolverOf(forge) };
    await post(reportOf([findingAt(1)]), as);
    forge.fail(/^PATCH .*\/pulls\/comments/, { status: 502 }, 3);
    const failed = await post(reportOf([], { earlier: [gone("f1")] }), as);
    expect(failed).toMatchObject({ outcome: "posted", warnings: [expect.stringContaining("502")] });
    expect((await post(reportOf([]), as)).written).toEqual({ ...NOTHING, marked: 1 });
    pull.resolve(pull.threads[0].id, null);
    expect((await post(reportOf([]), as)).written).toEqual(NOTHING);
  });
});

describe("when GitHub refuses", () => {
  it("one comment with a 422, the others are posted and the summary explains that one", async () => {
    // `a.txt` is now too large for GitHub to show, though git gave us its hunks.
    const { pull, post } = await openScene({ limits: { patchLines: 10 } });
    const report = reportOf([findingAt(1), findingAt(2, { path: "old.txt", side: "old" })]);
    const applied = await post(report);
    expect(applied).toMatchObject({ outcome: "posted", written: { comments: 1 } });
    expect(applied.warnings).toEqual([expect.stringContaining("a.txt:1")]);
    expect(pull.threads).toMatchObject([{ path: "old.txt", commitId: pull.headSha }]);
    expect(pull.comments[0].body.match(/Why \d/g)).toEqual(["Why 1"]);
    expect(await post(report)).toMatchObject({ written: NOTHING, warnings: [] });
  });

  it.each([
    [false, 0],
    [true, 1],
  ])("to answer for the review (carried out: %s), it is told once", async (applied, threads) => {
    const { forge, pull, post } = await openScene();
    forge.fail(REVIEW, { status: 502, applied });
    expect((await post(reportOf([findingAt(1)]))).outcome).toBe("posted");
    expect(pull.threads).toHaveLength(threads);
    expect(pull.comments[0].body.includes("Why 1")).toBe(!applied);
  });

  it("the summary, the next run repeats nothing", async () => {
    const { forge, pull, post } = await openScene();
    forge.fail(NEW_SUMMARY, { drop: true });
    const cut = await post(reportOf([findingAt(1)]));
    expect(cut).toMatchObject({ outcome: "failed", readOnly: false, written: { comments: 1 } });
    const next = await post(reportOf([findingAt(1)], { earlier: [stillOpen("f1")] }));
    expect(next).toMatchObject({ outcome: "posted", written: NOTHING });
    expect(pull.comments[0].body).toContain("### New (1)");
  });

  it.each([[[]], [[findingAt(1)]]])("a read-only token, that is reported", async (findings) => {
    const { forge, post } = await openScene();
    const token = forge.createToken({ permissions: { "pull-requests": "read" } });
    const applied = await post(reportOf(findings), { token });
    expect(applied).toMatchObject({ outcome: "failed", readOnly: true, written: NOTHING });
    expect(writesTo(forge)).toHaveLength(1);
  });

  it("for a rate limit, the token is not taken for read-only", async () => {
    const { forge, post } = await openScene();
    forge.fail(NEW_SUMMARY, { rateLimit: "primary" });
    expect(await post(reportOf([]))).toMatchObject({ outcome: "failed", readOnly: false });
  });

  it("nothing is asked without a token", async () => {
    const { forge, post } = await openScene();
    expect(await post(reportOf([findingAt(1)]), { token: "" })).toMatchObject({ readOnly: true });
    expect(forge.requests).toEqual([]);
  });
});

describe("of two runs", () => {
  it.each([
    ["a push", ["--allow-empty"]],
    ["a force push", ["--amend"]],
  ])("the one overtaken by %s writes nothing", async (_, flags) => {
    const { repository, forge, start } = await openScene();
    const old = await start();
    repository.git("commit", "--quiet", "--message", "Again", ...flags);
    const applied = await old.finish(reportOf([findingAt(1)]));
    expect(applied).toMatchObject({
      outcome: "superseded",
      warnings: [expect.stringContaining("moved")],
    });
    expect(writesTo(forge)).toEqual([]);
  });

  it("the one overtaken after its review writes no summary", async () => {
    const { repository, forge, pull, post } = await openScene();
    forge.intercept(({ method, path }) => {
      if (REVIEW.test(`${method} ${path}`)) repository.commit("More", { "b.txt": "b\n" });
    });
    const applied = await post(reportOf([findingAt(1)]));
    expect(applied).toMatchObject({ outcome: "superseded", written: { comments: 1 } });
    expect(pull.comments).toEqual([]);
  });

  it("on one head, the older leaves the newer's summary alone", async () => {
    const { pull, start, post } = await openScene();
    const old = await start();
    await post(reportOf([], { headline: "Newer." }));
    expect((await old.finish(reportOf([findingAt(1)]))).outcome).toBe("superseded");
    expect(pull.comments).toMatchObject([{ body: expect.stringContaining("Newer.") }]);
    expect(pull.threads).toEqual([]);
  });

  it("on one head, the newer repeats nothing that the older posted meanwhile", async () => {
    const { pull, start } = await openScene();
    const [old, newer] = [await start(), await start()];
    await old.finish(reportOf([findingAt(1)]));
    await newer.finish(reportOf([findingAt(1, { id: "reworded" }), findingAt(2)]));
    expect(pull.threads.map(({ line }) => line)).toEqual([1, 2]);
    expect(pull.comments).toMatchObject([{ body: expect.stringContaining("### New (2)") }]);
  });

  it("one whose clock was ahead doesn't block the next", async () => {
    const { start, post } = await openScene();
    const clock = vi.spyOn(Date, "now").mockReturnValueOnce(Date.now() + 86_400_000);
    onTestFinished(() => clock.mockRestore());
    const ahead = await start();
    expect(ahead.posted.readAt).toBeGreaterThan(Date.now());
    await ahead.finish(reportOf([]));
    expect((await post(reportOf([]))).outcome).toBe("posted");
  });
});
