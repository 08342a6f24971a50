import { renderFindingComment, renderFixedNote } from "@revtrace/report/internal";
import { extractQuickActions } from "@revtrace/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findingAt } from "../plan/review.fixture.ts";
import { GITLAB_DIALECT } from "./dialect.ts";

const { makeInert, suggestionTag } = GITLAB_DIALECT;
const COMMANDS = ["/merge", "/APPROVE", "/cloſe", "/label ~x", "/", "merge"];
const NOISE = ["\n", "\n", "\r", "\r\n", " ", "```", "````", "`", "\\", ">>>", "<b>", "%a", "$1"];
const hostile = fc.string({ unit: fc.constantFrom(...COMMANDS, ...NOISE), maxLength: 12 });

test("no text is left with a quick action, and a second pass changes nothing", () => {
  expect(extractQuickActions("```\n/\rMerge\n```")).toEqual(["merge"]);
  const property = fc.property(hostile, (text) => {
    const inert = makeInert(text);
    expect([extractQuickActions(inert), makeInert(inert)]).toEqual([[], inert]);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("a suggestion is offered exactly as it is, or not at all", () => {
  const offered = new Set();
  const property = fc.property(hostile, hostile, (text, suggestion) => {
    const finding = findingAt(1, { title: text, explanation: text, suggestion });
    const tag = suggestionTag(suggestion, 1);
    const standing = { replaceable: tag !== undefined, suggestionTag: tag, returned: false };
    const comment = makeInert(renderFindingComment(finding, standing, 20_000));
    const body = makeInert(`${renderFixedNote("a".repeat(40), text)}\n${comment}`);
    expect(extractQuickActions(body)).toEqual([]);
    const [, , code] =
      /^(`+)suggestion:-0\+0\n(.*?)\n?\1\n$/ms.exec(body.trimEnd().concat("\n")) ?? [];
    offered.add(code !== undefined);
    if (code !== undefined) expect(code).toBe(suggestion.replace(/\n$/, ""));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(offered.size).toBe(2);
});

test.each([
  ["// A comment\n/* another */", 3, "suggestion:-2+0"],
  ["a\n/merge", 1, undefined],
  ["a", 102, undefined],
])("the tag for %j on %i lines is %s", (code, lines, tag) => {
  expect(suggestionTag(code, lines)).toBe(tag);
});

test("a milestone or a snippet is referred to only as text, and code is left alone", () => {
  const code = "`%s $1`\n\n```suggestion:-0+0\nprintf %s $1\n```";
  expect(makeInert(`%v1 %"a b" $12, 5% ${code}`)).toBe(`\\%v1 \\%"a b" \\$12, 5% ${code}`);
});
