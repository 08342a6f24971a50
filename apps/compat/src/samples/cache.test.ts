import { openCarriedStore } from "@revtrace/engine/internal";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { describe, expect, test } from "vitest";
import { restore, SETS } from "./restore.ts";
import { SCOPE, SKIPPED, STATE_SECRET } from "./story.ts";

const OPENERS = {
  "the SQLite store": (stage) =>
    new PRReviewETraceStore({ sqlitePath: stage.path("state/etrace.sqlite") }),
  "the JSON store": (stage) =>
    new PRReviewETraceStore({ savePath: stage.path("etrace-store.json") }),
  async "the export"(stage) {
    const store = new PRReviewETraceStore();
    await store.import(stage.readJson("etrace-export.json"));
    return store;
  },
  async "the Action's signed state"(stage) {
    const place = { folder: stage.path("action-state"), secret: STATE_SECRET, repository: SCOPE };
    return (await openCarriedStore(place, (_, message) => expect.unreachable(message))).store;
  },
};

// A review's reuse key holds the prompts, which may change. So the stores are asked directly.
describe.each(SETS)("caches written as %s", (set) => {
  test.each(Object.keys(OPENERS))("%s finds its reviews and its results", async (kind) => {
    await using stage = await restore(set);
    await using store = await OPENERS[kind](stage);
    const warnings = [];
    store.onWarning((message) => warnings.push(message));
    const { etraces, results } = stage.readJson("etrace-export.json");
    const query = { repository: SCOPE, reviewer: etraces[0].etrace.reviewer };

    const nextBump = stage.repository.git("diff", "main", "bump").replace("3.0.1", "3.0.2");
    expect(await store.recall({ ...query, prSignature: nextBump })).toMatchObject({
      tier: "skeleton",
    });
    const otherSlice = stage.repository.git("diff", "main", "cart").replace("[1:]", "[2:]");
    const decision = await store.recall({ ...query, prSignature: otherSlice });
    expect([decision.tier, JSON.stringify(decision)]).toEqual([
      "pattern",
      expect.stringContaining("off_by_one"),
    ]);

    const found = await store.getResults(
      SCOPE,
      results.map(({ key }) => key),
    );
    expect([...found.values()]).toEqual(results);
    expect(JSON.stringify(await store.latestResults(SCOPE, "cart.py"))).toContain(SKIPPED);
    expect(await store.statistics()).toMatchObject({ etraces: 2, results: results.length });
    expect(await store.invalidate({ repository: SCOPE, paths: ["cart.py"] })).toBeGreaterThan(1);
    expect(warnings).toEqual([]);
  });

  test("the CLI finds the store in its state folder, and imports the export", async () => {
    await using stage = await restore(set, { withState: true });
    const entries = { repositories: [{ repository: SCOPE, etraces: 2 }] };
    expect(await stage.json(["cache", "stats"])).toMatchObject(entries);
    await stage.json(["cache", "clear"]);
    expect(await stage.json(["cache", "import", stage.path("etrace-export.json")])).toMatchObject({
      etraces: 2,
    });
    expect(await stage.json(["cache", "stats"])).toMatchObject(entries);
  });
});
