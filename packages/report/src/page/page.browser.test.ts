import axe from "axe-core";
import { describe, expect, it } from "vitest";
import { useBrowser } from "../browser.fixture.ts";
import { HOSTILE_PARTS, runWith } from "../hostile.fixture.ts";
import { renderReport } from "../index.ts";
import { covered, fileDiff, finding, result, sampleRun } from "../sample.fixture.ts";

const openPage = useBrowser();
const open = async (detail, options?) => openPage(await renderReport(detail, "html"), options);

function troubledRun() {
  const detail = sampleRun({ status: "partial", warnings: ["Mind `revtrace.yaml`."] });
  detail.report.findings = [...detail.report.findings, finding({ id: "u", verdict: "unverified" })];
  detail.report.files[1] = covered("web/paging.ts", { coverage: "failed", reason: "Timed out." });
  detail.results.push(result("logic", 20, 900, { unit: 2, status: "failed", error: "HTTP 500" }));
  return detail;
}

it("loads nothing, and its policy would stop a script", async () => {
  const { page, troubles } = await open(sampleRun());
  expect(troubles).toEqual([]);
  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "ran = true" }));
    return "ran" in globalThis;
  });
  expect(ran).toBe(false);
});

it("puts each finding under its last line, on either side", async () => {
  const { page } = await open(sampleRun());
  const above = (id) => page.locator(`.line:has(+ #finding-${id})`).innerText();
  expect(await above("3f9a1c20")).toContain("'{name}'");
  expect(await above("77be02d4")).toContain("raise Locked");
});

it("highlights syntax, also over several lines and on both sides", async () => {
  const diff = [fileDiff("a.ts", 1, [" /* one", "-two", "+three */", "+const a = '<b>';"])];
  const { page } = await open({ ...sampleRun({ findings: [] }), diff });
  expect(await page.locator(".hljs-comment").allInnerTexts()).toEqual([
    "/* one",
    "two",
    "three */",
  ]);
  expect(await page.locator(".hljs-string").innerText()).toBe("'<b>'");
});

it("filters by severity and opens a finding, by keyboard alone", async () => {
  const { page } = await open(sampleRun());
  const tabTo = async (selector) => {
    for (let tabs = 0; tabs < 20; tabs++) {
      await page.keyboard.press("Tab");
      if (await page.locator(`${selector}:focus-visible`).count()) return;
    }
    throw new Error(`Tab never reached ${selector}`);
  };
  await tabTo("#show-critical");
  await page.keyboard.press("Space");
  expect(await page.locator(".finding:visible").count()).toBe(3);
  expect(await page.getByText("SQL injection").filter({ visible: true }).count()).toBe(0);
  expect(await page.getByText("The filter is hiding findings.").isVisible()).toBe(true);
  await page.keyboard.press("Space");
  expect(await page.locator(".finding:visible").count()).toBe(4);

  await tabTo('a[href$="c41d9e6b"]');
  await page.keyboard.press("Enter");
  await expect.poll(() => page.locator(".finding:focus h3").innerText()).toContain("first page");
  await tabTo("summary");
  await page.keyboard.press("Enter");
  expect(await page.getByText('"1.4.1"').isVisible()).toBe(true);
});

it("says what was rejected or ungrounded, and why", async () => {
  const { page } = await open(sampleRun());
  const [rejected, ungrounded] = await page.locator(".candidate").allInnerTexts();
  expect(rejected).toMatch(/Rejected.*never expire.*ends the session after an hour/s);
  expect(ungrounded).toMatch(/Ungrounded.*log\.info\(password\).*not in the diff/s);
});

it("draws the waterfall to scale, with waiting before the model's time", async () => {
  const { page } = await open(sampleRun());
  const box = (selector) => page.locator(selector).boundingBox();
  const track = await box(".slowest svg");
  const waiting = await box(".slowest + .call .waiting");
  const model = await box(".slowest + .call .working");
  expect((await box(".slowest rect")).width / track.width).toBeCloseTo(36.9 / 45, 2);
  expect(waiting.width / track.width).toBeCloseTo(32 / 45, 2);
  expect(model.x).toBeCloseTo(waiting.x + waiting.width, 0);
});

it("shows a finding whose file has no hunks, or is not in the diff", async () => {
  const findings = ["logo.png", "gone.ts"].map((path) => finding({ id: path, path, excerpt: [] }));
  const { page } = await open(sampleRun({ findings }));
  expect(await page.locator(".finding:visible .flagged").count()).toBe(2);
});

it("keeps hostile text as text", async () => {
  const { page, troubles } = await open(runWith(HOSTILE_PARTS.join("")));
  const plain = await open(runWith("a `b`\nc"));
  const tagsOf = (each) =>
    each.evaluate(() => [...new Set([...document.all].map(({ tagName }) => tagName))].sort());
  expect(await tagsOf(page)).toEqual(await tagsOf(plain.page));
  expect(await page.locator("h1").innerText()).toContain("<img src=x onerror=alert(1)>");
  expect(await page.locator("h1").innerText()).toContain("##[error]");
  expect(troubles).toEqual([]);
});

it("bounds a huge diff, says so, and still shows every finding", async () => {
  const rows = (length) => Array.from({ length }, (_, index) => `+const v${index} = ${index};`);
  const small = Array.from({ length: 5000 }, (_, index) => fileDiff(`f${index}.ts`, 1, rows(40)));
  const big = fileDiff("big.ts", 1, rows(100_000));
  const excerpt = big.hunks[0].lines.slice(89_998, 90_001);
  const findings = [finding({ path: big.path, line: 90_000, endLine: 90_000, excerpt })];
  const { page } = await open({ ...sampleRun({ findings }), diff: [...small, big] });
  expect(await page.locator(".file > .line").count()).toBe(10_000);
  expect(await page.locator("#changes .callout").innerText()).toContain(
    "leaves out 4,701 files, and 101,960 lines",
  );
  expect(await page.locator(".finding .flagged").innerText()).toContain("v89999");
});

describe.each(["light", "dark"])("in the %s scheme", (colorScheme) => {
  it.each([360, 1280])("passes axe, contrast included, at %i pixels", async (width) => {
    const { page } = await open(troubledRun(), { colorScheme, viewport: { width, height: 800 } });
    await page.evaluate(axe.source);
    const { violations, passes } = await page.evaluate("axe.run()");
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]))).toEqual([]);
    expect(passes.map(({ id }) => id)).toContain("color-contrast");
    const red = await page.evaluate(
      () => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0],
    );
    expect(red > 128 ? "light" : "dark").toBe(colorScheme);
  });
});

it("never scrolls sideways on a narrow screen", async () => {
  for (const detail of [troubledRun(), runWith("unbroken".repeat(100))]) {
    const { page } = await open(detail, { viewport: { width: 320, height: 640 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  }
});
