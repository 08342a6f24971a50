import { acceptAll, type ForgeEvent } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { BUGGY_CART, findsBug, openScene } from "./testing/scene.ts";

const WITHDRAWAL = { json: { verdicts: [{ index: 1, reason: "A header.", accepted: false }] } };
const RERUN = { inputs: { "rerun-workflow": "revtrace.yml" }, env: {} };

/** A pull request whose review has failed, and the runs that GitHub lists for its head. */
async function openFailed() {
  const verifier = (request) =>
    request.text.includes("\nA reply:") ? WITHDRAWAL : acceptAll(request);
  const scene = await openScene({
    script: { ...findsBug({ severity: "high" }), verifier },
    forge: { public: true, collaborators: { lead: "write", "helper[bot]": "write" } },
  });
  const { forge, push, step } = scene;
  push("feature", { "cart.py": BUGGY_CART });
  const pull = forge.openPullRequest({ head: "feature" });
  const event = pull.event();
  expect((await step(event)).exitCode).toBe(1);

  const reply = (by: string): ForgeEvent => {
    pull.reply(pull.threads[0].id, by, "The first item is a header.");
    const { payload, env } = pull.event();
    const comment = { id: pull.threads[0].comments.at(-1).id, in_reply_to_id: 1 };
    const name = "pull_request_review_comment";
    return { payload: { ...payload, comment }, env: { ...env, GITHUB_EVENT_NAME: name } };
  };
  const runs = { busyFor: 0, started: [], onEnd: () => {} };
  forge.intercept(({ path, method }) => {
    if (!path.includes("/actions/")) return undefined;
    const headers = { "content-type": "application/json" };
    if (method === "POST") {
      runs.started.push(runs.busyFor < 0 ? path : "too soon");
      return { raw: "{}", status: 201, headers };
    }
    if (runs.busyFor === 0) runs.onEnd();
    const status = runs.busyFor-- > 0 ? "in_progress" : "completed";
    const run = { event: "pull_request", status, pull_requests: [{ number: 1 }] };
    const others = [
      { ...run, id: 9, event: "push" },
      { ...run, id: 8, pull_requests: [] },
    ];
    const workflow_runs = [...others, { ...run, id: 7 }, { ...run, id: 6 }];
    return { raw: JSON.stringify({ workflow_runs }), headers };
  });
  return { ...scene, pull, event, reply, runs };
}

describe("a reply", { timeout: 120_000 }, () => {
  test("from a writer starts the review's run again once it has ended, which then passes for good", async () => {
    const { forge, repository, step, pull, event, reply, runs } = await openFailed();
    for (const by of ["visitor", "helper[bot]"]) await step(reply(by), RERUN);
    expect(runs.started).toEqual([]);

    runs.busyFor = 2;
    const replied = reply("lead");
    const asked = await step(replied, RERUN);
    expect([asked.exitCode, asked.calls]).toEqual([0, []]);
    expect(runs.started).toEqual([expect.stringMatching(/runs\/7\/rerun$/)]);

    expect((await step(event)).exitCode).toBe(0);
    await step(replied, RERUN);
    expect(runs.started).toHaveLength(1);
    const queued = await step(pull.enqueue());
    expect([queued.exitCode, queued.report().dismissed[0].dismissal.from]).toEqual([0, "reply"]);

    const before = repository.git("rev-parse", "main").trim();
    pull.merge("squash");
    const pushed = await step(forge.pushEvent({ before }));
    expect([pushed.exitCode, pushed.report().dismissed[0].dismissal.from]).toEqual([0, "reply"]);
  });

  test("starts no run of a commit that a push has replaced meanwhile", async () => {
    const { step, push, reply, runs } = await openFailed();
    Object.assign(runs, { busyFor: 1, onEnd: () => push("feature", { "more.txt": "More.\n" }) });
    expect([(await step(reply("lead"), RERUN)).exitCode, runs.started]).toEqual([0, []]);
  });

  test("is answered in its own job without rerun-workflow, which no one else's comment passes", async () => {
    const { step, pull, reply } = await openFailed();
    const answered = await step(reply("lead"));
    expect([answered.exitCode, pull.threads[0].comments.at(-1).body]).toEqual([
      0,
      expect.stringContaining("**Withdrawn.** A header."),
    ]);
    for (const by of ["visitor", "helper[bot]"]) {
      const refused = await step(reply(by));
      expect([refused.exitCode, refused.calls]).toEqual([1, []]);
    }
  });
});
