import * as fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { expect, it } from "vitest";
import { hostileText, runWith } from "../hostile.fixture.ts";
import { renderReport } from "../index.ts";
import { phrase } from "../text.ts";
import { inline } from "./syntax.ts";

const parse = (markdown) =>
  fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const reportNodes = async (text) => nodesOf(parse(await renderReport(runWith(text), "markdown")));

/** What GitHub turns into a mention, a reference or an emoji, in text outside code. */
const LINKED_BY_GITHUB = /@\w|#\d|GH-\d|:smile:|\$x\$/;

const structureOf = (nodes) =>
  nodes
    .map(({ type }) => type)
    .filter((type) => !["text", "inlineCode", "break", "paragraph"].includes(type));

it("gives a report the same structure whatever its text", async () => {
  const benign = structureOf(await reportNodes("plain"));
  expect(benign).toEqual(expect.arrayContaining(["heading", "code", "list", "table"]));
  await fc.assert(
    fc.asyncProperty(hostileText, async (text) => {
      fc.pre(phrase(text) !== "");
      const nodes = await reportNodes(text);
      expect(structureOf(nodes)).toEqual(benign);
      const texts = nodes.filter(({ type }) => type === "text").map(({ value }) => value);
      expect(texts.filter((value) => LINKED_BY_GITHUB.test(value))).toEqual([]);
    }),
    { seed: 11, numRuns: 100 },
  );
});

it("keeps every character of a line, as text or as code", async () => {
  const bare = (text) => text.replace(/[`\s]/g, "");
  await fc.assert(
    fc.property(hostileText, (text) => {
      fc.pre(phrase(text) !== "");
      const [, paragraph, ...leaves] = nodesOf(parse(inline(text)));
      expect(paragraph.type).toBe("paragraph");
      expect(leaves.filter(({ type }) => type !== "text" && type !== "inlineCode")).toEqual([]);
      expect(bare(leaves.map(({ value }) => value).join(""))).toBe(bare(phrase(text)));
    }),
    { seed: 12, numRuns: 1500 },
  );
});

it.each([
  [
    "Call `db.one(a[0] * 2)` with user_id, for $5.",
    "Call `db.one(a[0] * 2)` with user_id, for $5.",
  ],
  ["Ask @octo (see #12).", "Ask `@octo` (see `#12`)."],
  ["See https://x.invalid/a_b, then stop.", "See `https://x.invalid/a_b`, then stop."],
  ["a < b && __init__", "a \\< b && \\_\\_init\\_\\_"],
  ["See !12 and [[a.png]].", "See `!12` and `[[a.png]]`."],
  ['Revert "Add a cart (#123)"', 'Revert "Add a cart (`#123`)"'],
  ["1.5 times", "1.5 times"],
])("writes %j so that it reads well raw", (text, markdown) => {
  expect(inline(text)).toBe(markdown);
});
