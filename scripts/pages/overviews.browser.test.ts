// The pages of the backtest and of the statistics. They are tested together here, since no one
// package may import both.

import axe from "axe-core";
import { describe, expect, it } from "vitest";
import { FLAG_NAMES } from "../../apps/cli/src/flag-names.ts";
import { describeStats } from "../../apps/cli/src/history/stats/describe.ts";
import { computeTeamStats } from "../../packages/artifact-store/src/history/stats.ts";
import { finding, report, stageSummary } from "../../packages/artifact-store/src/testing.ts";
import { describeBacktest } from "../../packages/eval/src/backtest/report/describe.ts";
import { makeBacktest } from "../../packages/eval/src/backtest/result.fixture.ts";
import { useBrowser } from "../../packages/report/src/browser.fixture.ts";
import { HOSTILE_PARTS, UNSAFE } from "../../packages/report/src/hostile.fixture.ts";
import { renderOverview } from "../../packages/report/src/internal.ts";

const openPage = useBrowser();
const open = async (overview, options?) =>
  openPage(await renderOverview(overview, "html"), options);

const FREE_TEXT = new Set([
  ...["repository", "name", "subject", "fixSubject", "comment", "title", "explanation"],
  ...["suggestion", "text", "path", "pattern", "reason", "id", "runId"],
]);

/** Puts `text` in every field that a commit, a file or a model can fill. */
function fill(result, text) {
  return JSON.parse(JSON.stringify(result), (key, value) => {
    if (key === "reasons" || key === "warnings") return [text];
    return FREE_TEXT.has(key) && typeof value === "string" ? text : value;
  });
}

function makeStats() {
  const findings = [finding({ id: "a" }), finding({ id: "b" })];
  const outcome = { ...report({ findings, stages: [stageSummary("logic", 9)] }), latencyMs: 9 };
  const records = [{ runId: "run", label: "", startedAt: 0, outcome }];
  return computeTeamStats(["shop", "blog"].map((name) => ({ name, records, dismissed: ["a"] })));
}

const describeWithFlags = (result) => describeBacktest(result, FLAG_NAMES);
const withBugs = (length) =>
  describeWithFlags(
    makeBacktest({ bugs: Array.from({ length }, (_, at) => [at % 2 ? "nothing" : "high"]) }),
  );

describe.each([
  ["a backtest", makeBacktest(), describeWithFlags],
  ["two configurations", makeBacktest({ versus: true }), describeWithFlags],
  ["a team's statistics", makeStats(), describeStats],
])("the page of %s", (_, result, toOverview) => {
  it.each([
    ["light", 360],
    ["dark", 1280],
  ])("loads nothing and passes axe, %s at %i pixels", async (colorScheme, width) => {
    const viewport = { width, height: 800 };
    const { page, troubles } = await open(toOverview(result), { colorScheme, viewport });
    expect(troubles).toEqual([]);
    await page.evaluate(axe.source);
    const { violations, passes } = await page.evaluate("axe.run({ preload: false })");
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]))).toEqual([]);
    expect(passes.map(({ id }) => id)).toContain("color-contrast");
  });

  it("keeps hostile text as text, in each format", async () => {
    const hostile = toOverview(fill(result, `\`code\` ${HOSTILE_PARTS.join("")}`));
    const { page, troubles } = await open(hostile);
    const plain = await open(toOverview(fill(result, "a `b`\nc")));
    const tagsOf = (each) =>
      each.evaluate(() => [...new Set([...document.all].map(({ tagName }) => tagName))].sort());
    expect(await tagsOf(page)).toEqual(await tagsOf(plain.page));
    expect(await page.locator("main").innerText()).toContain("<img src=x onerror=alert(1)>");
    expect(troubles).toEqual([]);
    for (const format of ["terminal", "markdown", "html"]) {
      expect(await renderOverview(hostile, format)).not.toMatch(UNSAFE);
    }
  });

  it("never scrolls sideways on a narrow screen", async () => {
    for (const each of [result, fill(result, "unbroken".repeat(40))]) {
      const { page } = await open(toOverview(each), { viewport: { width: 320, height: 640 } });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    }
  });
});

it("puts a bug, its finding and its fix side by side, highlighted", async () => {
  const { page } = await open(withBugs(1));
  const panes = await page.locator("#bug-1 .pane").all();
  const boxes = await Promise.all(panes.map((pane) => pane.boundingBox()));
  expect(boxes.map(({ y }) => y)).toEqual([boxes[0].y, boxes[0].y, boxes[0].y]);
  expect(await panes[0].locator(".flagged").innerText()).toContain("Math.floor");
  expect(await panes[1].innerText()).toContain("The last page is lost");
  expect(await panes[2].locator(".added .hljs-keyword").innerText()).toBe("const");
});

it("draws a share and its interval to scale", async () => {
  const { page } = await open(describeWithFlags(makeBacktest()));
  const meter = page.locator("tr", { hasText: /^low/ }).locator(".meter").first();
  const widthOf = (part) =>
    meter
      .locator(part)
      .first()
      .evaluate((it) => it.getBBox().width);
  expect((await widthOf(".track + rect")) / (await widthOf(".track"))).toBeCloseTo(5 / 8, 2);
  expect((await widthOf("line")) / (await widthOf(".track"))).toBeCloseTo(0.863 - 0.306, 2);
});

it("folds most of 200 bugs, unfolds one from its square, and prints them all in light", async () => {
  const { page } = await open(withBugs(200), { colorScheme: "dark" });
  const countShown = () =>
    page.evaluate(
      () =>
        [...document.querySelectorAll("[id^=bug-]")].filter((it) => it.checkVisibility()).length,
    );
  expect(await countShown()).toBe(6);
  await page.locator('.squares a[href="#bug-200"]').click();
  await expect.poll(countShown).toBe(7);
  await page.emulateMedia({ media: "print" });
  expect(await countShown()).toBe(200);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
    "rgb(255, 255, 255)",
  );
});
