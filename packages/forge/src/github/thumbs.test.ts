import { expect, test } from "vitest";
import { findingAt, reportOf, stillOpen } from "../plan/review.fixture.ts";
import { openScene } from "./posting.fixture.ts";

const collaborators = { boss: "admin", lead: "maintain", dev: "write", helper: "triage" };

async function withComment() {
  const scene = await openScene({ public: true, collaborators, limits: { pageSize: 2 } });
  await scene.post(reportOf([findingAt(3)]));
  const { id } = scene.pull.threads[0].comments[0];
  const react = (login, content = "THUMBS_DOWN") => scene.pull.react(id, login, content);
  return { ...scene, react, read: async () => (await scene.start()).posted };
}

test.each(["boss", "lead", "dev"])(
  "only a thumbs-down from a writer, as %s is, dismisses",
  async (by) => {
    const { react, read } = await withComment();
    for (const login of ["helper", "stranger", "passer-by"]) react(login);
    react("dev", "CONFUSED");
    expect(await read()).toMatchObject({ open: [{ id: "f3" }], dismissals: [], warnings: [] });
    react(by);
    expect(await read()).toMatchObject({
      open: [],
      dismissals: [{ id: "f3", by, from: "reaction" }],
    });
  },
);

test("one that can't be checked does not count, and a warning says so", async () => {
  const { react, read, forge } = await withComment();
  react("dev");
  forge.intercept(({ path }) => (path.endsWith("/permission") ? { status: 403 } : undefined));
  expect(await read()).toMatchObject({
    open: [{ id: "f3" }],
    warnings: [expect.stringContaining("could not be checked")],
  });
});

test.each([{ severity: "critical" }, { category: "security" }])(
  "it does not cover a graver defect that joined the comment's finding: %o",
  async (worse) => {
    const { react, read, post } = await withComment();
    const graver = findingAt(3, { id: "other", pattern: "injection", ...worse });
    await post(reportOf([graver], { earlier: [stillOpen("f3", "other")] }));
    react("dev");
    expect(await read()).toMatchObject({
      dismissals: [],
      warnings: [expect.stringContaining("graver")],
    });
  },
);

test("one that is added during a review waits for the next", async () => {
  const { react, start, pull } = await withComment();
  const run = await start();
  react("dev");
  await run.finish(reportOf([findingAt(3)], { earlier: [stillOpen("f3")] }));
  expect(pull.comments[0].body).not.toContain("Dismissed");
  expect(pull.threads).toHaveLength(1);
});

test("a finding that the file dismisses is neither open nor fixed in the summary", async () => {
  const { post, pull } = await withComment();
  const earlier = [{ id: "f3", outcome: "dismissed", findingId: null, reason: null }];
  await post(reportOf([], { earlier }));
  expect(pull.comments[0].body.match(/^### .*/gm)).toEqual(["### Dismissed (1)"]);
});
