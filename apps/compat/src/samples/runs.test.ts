import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { openRunStore } from "@revtrace/artifact-store";
import { FixReport, Report } from "@revtrace/core";
import { describe, expect, test } from "vitest";
import { filesUnder } from "./files.ts";
import { restore, SETS } from "./restore.ts";
import { BUGGY_CART, EMPTY, SAMPLES, SKIPPED } from "./story.ts";

const titlesOf = ({ findings }) => findings.map(({ title }) => title);

test("the samples name no machine's folders or ports", () => {
  const local = /\/(tmp|home|Users|var|root)\/|127\.0\.0\.1:\d|[A-Z]:\\\\/;
  const files = filesUnder(SAMPLES);
  expect(files).not.toEqual([]);
  expect(files.filter((file) => local.test(readFileSync(join(SAMPLES, file), "latin1")))).toEqual(
    [],
  );
});

describe.each(SETS)("runs written as %s", (set) => {
  test("the JSON report parses with nothing lost, and show gives it again", async () => {
    await using stage = await restore(set, { withState: true });
    const report = stage.readJson("report.json");
    expect(titlesOf(report)).toEqual([SKIPPED, EMPTY]);
    expect(Report.parse(report)).toMatchObject(report);
    expect(await stage.json(["show", report.runId])).toMatchObject(report);

    const folder = stage.path(`state/runs/${report.runId}`);
    const page = await stage.start(["show", folder, "--format", "html"]).result;
    // A line that no finding quotes can only have come from the stored change.
    expect([page.stderr, page.stdout]).toEqual(["", expect.stringContaining("average")]);
  });

  test("every stage's artifact is read whole, its calls and tool uses included", async () => {
    await using stage = await restore(set, { withState: true });
    const store = openRunStore(stage.state, { onWarning: expect.unreachable });
    const folders = filesUnder(stage.state).filter((file) => file.endsWith("manifest.json"));
    expect(folders).toHaveLength(6);
    for (const folder of folders.map((file) => join(stage.state, file, ".."))) {
      const run = await store.open(folder);
      const stages = filesUnder(join(folder, "stages"));
      expect(await run.results()).toHaveLength(stages.length);
      for (const file of stages) {
        const stored = JSON.parse(readFileSync(join(folder, "stages", file), "utf8"));
        expect(await run.read(stored)).toMatchObject(stored);
      }
    }
  });

  test("runs and stats answer as they did, from the index and without it", async () => {
    await using stage = await restore(set, { withState: true });
    const [runs, stats] = [stage.readJson("runs.json"), stage.readJson("stats.json")];
    expect(runs.runs).toHaveLength(4);
    const [index] = readdirSync(stage.path("state/history"));
    const [stored, opened] = [stage.path("state"), stage.state].map((it) =>
      join(it, "history", index),
    );

    expect(await stage.json(["runs"])).toMatchObject(runs);
    expect(await stage.json(["stats"])).toMatchObject(stats);
    // An index that can't be read is replaced in silence. One of an older version is left alone.
    expect(readFileSync(opened).equals(readFileSync(stored))).toBe(true);

    rmSync(join(stage.state, "history"), { recursive: true });
    expect(await stage.json(["stats"])).toMatchObject(stats);
  });

  test("the killed run is resumed with its own change and options", async () => {
    await using stage = await restore(set, { withState: true });
    stage.repository.git("switch", "main");
    const { exitCode, stdout, stderr } = await stage.start(["resume", "--format", "json"]).result;
    const report = JSON.parse(stdout);
    expect(stage.readJson("runs.json").runs).toContainEqual(
      expect.objectContaining({ runId: report.runId, status: "interrupted" }),
    );
    expect([report.status, titlesOf(report)]).toEqual(["success", [SKIPPED, EMPTY]]);
    expect([exitCode, stage.model.requests.at(-1).model]).toEqual([1, "scripted"]);
    expect(stderr).not.toMatch(/damaged|can't|upgrade/i);
  });

  test("a fix's report and timeline are read, and its review can be fixed again", async () => {
    await using stage = await restore(set, { withState: true });
    const { runId, findings } = stage.readJson("report.json");
    const file = filesUnder(stage.state).find((it) => it.endsWith("fix.json"));
    const stored = JSON.parse(readFileSync(join(stage.state, file), "utf8"));
    expect(FixReport.loose().parse(stored)).toMatchObject(stored);
    expect(stored).toMatchObject({
      reviewId: runId,
      findings: [{ title: SKIPPED, outcome: "resolved" }],
    });
    const { rows } = await stage.json(["show", join(stage.state, file, ".."), "--timeline"]);
    expect(JSON.stringify(rows)).toContain("confirm");

    stage.script.logic = () => undefined;
    const again = await stage.json(["fix", runId, "--id", findings[0].id]);
    expect(again.edits).toEqual(stored.edits);
  });

  test("an --apply that was killed is undone from its journal", async () => {
    await using stage = await restore(set);
    const cart = join(stage.repository.path, "cart.py");
    cpSync(stage.path("killed-apply/git"), stage.gitDir, { recursive: true });
    cpSync(stage.path("killed-apply/cart.py"), cart);
    const scratch = stage.read("killed-apply/git/revtrace-fix/scratch");
    cpSync(cart, join(scratch, "left-behind"));
    expect(readFileSync(cart, "utf8")).not.toBe(BUGGY_CART);

    expect((await stage.start(["fix"]).result).stderr).toContain("is now undone: cart.py");
    expect([readFileSync(cart, "utf8"), existsSync(scratch)]).toEqual([BUGGY_CART, false]);
  });
});
