import type { ModelServer } from "@revtrace/testkit";
import { expect } from "vitest";

/** Asserts that a report is on the scene's change, by the model and by each kind of analyzer. */
export function expectReviewed(reportText: string, model: ModelServer): void {
  expect(JSON.parse(reportText)).toMatchObject({
    status: "success",
    warnings: [],
    findings: expect.arrayContaining([
      expect.objectContaining({ line: 3, pattern: expect.stringMatching(/secret|credential/) }),
      expect.objectContaining({ line: 6, pattern: "off_by_one", verdict: "verified" }),
      expect.objectContaining({ line: 9, title: "A string is run as code" }),
    ]),
  });
  const sent = model.requests.map(({ text }) => text).join("\n");
  // Only the grammars and their queries can have put this into a prompt.
  expect(sent).toContain("def tax_on(amount)");
  expect(sent + reportText).not.toContain("tr0ub4dor");
}

/** Asserts that a bundle's notices name its code, its parser's runtime and each of its grammars. */
export function expectNotices(notices: string, grammarFiles: string[]): void {
  expect(notices).toMatch(/^@langchain\/core \S+ \(MIT\)\n\n.*MIT/m);
  expect(notices).toMatch(/^@opentelemetry\/api \S+ \(Apache-2.0\)\n\nApache License/m);
  expect(notices).toMatch(/^web-tree-sitter \d/m);
  expect(notices).toMatch(/^@vscode\/tree-sitter-wasm \d/m);
  const grammars = grammarFiles.flatMap(
    (file) => /^(tree-sitter-[\w-]+)\.wasm$/.exec(file)?.[1] ?? [],
  );
  expect(grammars).toContain("tree-sitter-python");
  // TSX is a second grammar of the TypeScript project.
  for (const name of grammars)
    expect(notices).toMatch(RegExp(`(^--- |/)${name.replace("tsx", "typescript")}( \\d|$)`, "m"));
}
