import { TeamRules } from "@revtrace/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { compileRules } from "../../shared/rules.ts";
import { countTokens } from "../../shared/tokens.ts";
import { renderRules, rulesForFile } from "../team-rules.ts";

function rulesFrom(files, maxTokens = 3000) {
  const guidelines = Object.entries(files).map(([path, text]) => ({ path, text }));
  return rulesForFile({ rules: compileRules(TeamRules.parse({})), guidelines }, maxTokens);
}
const sent = (text, name = "AGENTS.md") => renderRules(rulesFrom({ [name]: text })("a.py"));

const CHORES = [
  "## Building\n```sh\nmake all\n```",
  "## Style\n- Run the type checker with `uv run pyright`",
  "Always run `bundle exec rake` before opening a PR.",
  "## Git\n- Commit messages must start with a ticket.",
  "## Layout\n- `src/api/`: the handlers\n```\nsrc/\n├── db\n```",
  "## Links\n- Routing: https://example.com/routing",
  "---\nglobs: '*.ts'\n---\n@AGENTS.md",
];

test.each(CHORES)("nothing is sent of %j", (text) => expect(sent(text)).toBe(""));

test.each([
  ["quotes", `${"> ".repeat(5000)}deep`],
  ["lists", `${"- ".repeat(5000)}deep`],
  ["lists and quotes", `${"> 1. ".repeat(3000)}deep`],
  ["indented lists", Array.from({ length: 300 }, (_, at) => `${"  ".repeat(at)}- a`).join("\n")],
  [
    "quotes that unwind",
    Array.from({ length: 300 }, (_, at) => `${">".repeat(300 - at)} a`).join("\n"),
  ],
])("the rules around deeply nested %s are sent", (_, nested) => {
  const text = sent(`Never use eval.\n\n${nested}\n\n# More\nNever log a token.`);
  expect(text).toContain("Never use eval.");
  expect(text).toContain("Never log a token.");
});

test("REVIEW.md goes whole", () => {
  expect(sent(CHORES.join("\n\n"), "REVIEW.md")).toContain(CHORES.join("\n\n"));
});

test.each([
  "Money is counted in whole cents.",
  "- **Money**: counted in whole cents",
  "- `src/db/`: the only place that holds SQL",
  "Never build SQL by joining strings.",
  "Never commit a secret.",
  "Don't run a query in a loop.",
  "Never edit gen/ by hand, run `make gen`.",
  "Handlers take a context. Run `go test ./...` afterwards.",
  "Never use:\n- `eval`\n- `exec`",
  "```\nDates are in UTC\n```",
  "Geldbeträge sind ganze Cent.",
])("%j is kept under any heading", (rule) => {
  for (const heading of ["Rules", "Build commands", "Project structure", "Pull requests", "Odds"]) {
    expect(sent(`# Guide\n## ${heading}\n${rule}`), heading).toContain(rule);
  }
});

test.each([
  "Dates are in UTC. To build:\n```sh\nmake all\n```",
  "Dates are in UTC:\n```py\nnow(utc)\n```",
])("a rule outlasts the block that is dropped after it: %j", (text) => {
  expect(sent(text)).toMatch(/Dates are in UTC.\n[^\n]*$/);
});

test("a rule keeps the headings that give its scope, and a heading may be the rule", () => {
  const text =
    "# Guide\n## Web\n### Forms\n- Label each field.\n## No floats\n## Setup\nRun `npm ci`.";
  expect(sent(text)).toMatch(/# Web > Forms\n- Label each field\.\nNo floats\n[^\n]*$/);
});

test("short of room, rules on the file's language or folder come first, and the cut is told", () => {
  const rules = ["Rust", "Python", "billing"].map((it) => `- ${it} code must check each input.`);
  const rulesFor = rulesFrom({ "AGENTS.md": `We sell shoes to many.\n\n${rules.join("\n")}` }, 12);
  const [python, billing] = [rulesFor("a.py"), rulesFor("billing/a.go")];
  expect(python).toMatchObject([{ text: rules[1], cut: true }]);
  expect(billing).toMatchObject([{ text: rules[2], cut: true }]);
  expect(renderRules([...python, ...billing, ...python]).match(/From AGENTS|must check/g)).toEqual([
    "From AGENTS",
    "must check",
    "must check",
  ]);
});

test("rules stay within their room, and end with a whole sentence", () => {
  const text = "Keep each function short, e.g. 20 lines. ".repeat(200).trim();
  const names = fc.constantFrom("AGENTS.md", "REVIEW.md");
  const property = fc.property(names, fc.integer({ min: 20, max: 900 }), (name, room) => {
    const [rule] = rulesFrom({ [name]: text }, room)("a.py");
    expect(rule).toMatchObject({ text: expect.stringMatching(/lines\.$/), cut: true });
    expect(countTokens(rule.text)).toBeLessThanOrEqual(room);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
