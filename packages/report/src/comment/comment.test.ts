import * as fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { expect, it } from "vitest";
import { hostileText, runWith, UNSAFE } from "../hostile.fixture.ts";
import { renderFindingComment, renderFixedNote, renderSummaryComment } from "../internal.ts";
import { finding } from "../sample.fixture.ts";
import { phrase } from "../text.ts";

const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];
const nodesOf = (markdown) =>
  descendants(
    fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }),
  );
const ON_ITS_LINES = { replaceable: true, returned: false };

function commentsWith(text) {
  const { report } = runWith(text);
  const [found] = report.findings;
  const entries = ["new", "open", "fixed"].map((change) => ({
    ...{ ...found, change, returned: false, reason: text },
    ...{ commentUrl: "https://forge.invalid/1", detail: change === "new" ? found : null },
  }));
  const summary = { report, entries, headSha: "bbbbbbb", previousSha: "aaaaaaa", forgotten: 0 };
  return [
    renderSummaryComment(summary, 60_000),
    `${renderFixedNote("bbbbbbb", text)}\n${renderFindingComment(found, ON_ITS_LINES, 60_000)}`,
  ];
}

/** What loads, links, hides or folds something. */
const activeIn = (markdown) =>
  nodesOf(markdown)
    .filter(({ type }) => /html|link|image|definition|footnote|heading/i.test(type))
    .map(({ type, value, url }) => value ?? url ?? type);

it("lets no text add a link, an image, HTML, a mention or a command", async () => {
  const benign = commentsWith("plain").map(activeIn);
  expect(benign[0]).toEqual(expect.arrayContaining(["</details>", "https://forge.invalid/1"]));
  await fc.assert(
    fc.property(hostileText, (text) => {
      fc.pre(phrase(text) !== "");
      const comments = commentsWith(text);
      expect(comments.map(activeIn)).toEqual(benign);
      expect(comments.filter((comment) => UNSAFE.test(comment))).toEqual([]);
      const texts = comments.flatMap(nodesOf).filter(({ type }) => type === "text");
      expect(texts.filter(({ value }) => /@\w|#\d/.test(value))).toEqual([]);
    }),
    { seed: 21, numRuns: 100 },
  );
});

it("offers a suggestion exactly as it is, or not at all", async () => {
  let offered = 0;
  await fc.assert(
    fc.property(hostileText, (text) => {
      const suggestion = `${text};`;
      const comment = renderFindingComment(finding({ suggestion }), ON_ITS_LINES, 60_000);
      const blocks = nodesOf(comment).filter(({ lang }) => lang === "suggestion");
      expect(blocks.map(({ value }) => value)).toEqual(UNSAFE.test(suggestion) ? [] : [suggestion]);
      offered += blocks.length;
    }),
    { seed: 22, numRuns: 300 },
  );
  expect(offered).toBeGreaterThan(50);
});

it("cuts a comment that is too long, and says so", () => {
  const long = finding({ explanation: "word ".repeat(800) });
  const comment = renderFindingComment(long, ON_ITS_LINES, 3000);
  expect(comment.length).toBeLessThanOrEqual(3000);
  expect(comment).toMatch(/^\*\*Critical:\*\* SQL injection.*Cut for length/s);
});
