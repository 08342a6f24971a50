import { expect, test } from "vitest";
import { startPushes } from "../testing/pushes.ts";
import { parseEditorRule } from "./guidelines/front-matter.ts";
import { listImports } from "./guidelines/imports.ts";

test.each([
  ["globs: *.ts,*.tsx\nalwaysApply: false", ["*.ts", "*.tsx"]],
  ['globs: ["src/**/*.{ts,js}", "*.py"]', ["src/**/*.ts", "src/**/*.js", "*.py"]],
  ["globs:\n  - '*.go'\n- cmd/** # tools\ndescription: Go", ["*.go", "cmd/**"]],
  ['applyTo: "**/*.rb"', ["**/*.rb"]],
  ["globs: *.ts\nalwaysApply: true", undefined],
  ["description: On request\nglobs:\nalwaysApply: false", []],
])("reads the front matter %j", (settings, globs) => {
  expect(parseEditorRule(`---\n${settings}\n---\nA rule.`)).toEqual({ text: "A rule.", globs });
});

test("imports are prose inside the repository, named outside code", () => {
  const text = [
    "See @README and @../docs/style.md#names. Ask @ana, or ana@example.md.",
    "- Money: @./my\\ rules.md, not `@span.md`",
    "```\n@block.md\n```",
    "<!-- @old.md -->",
    "@.env @secrets.txt @id.pem @package.json @~/own.md @/etc/x.md @../../out.md",
  ].join("\n\n");
  expect(listImports("api/CLAUDE.md", text)).toEqual([
    "api/README",
    "docs/style.md",
    "api/my rules.md",
  ]);
});

test("other agents' rules and imports reach the files that they are for, once, from the base", async () => {
  const rule = (settings: string, name: string) => `---\n${settings}\n---\nNever use ${name}.\n`;
  const push = await startPushes();
  const { requests, report } = await push({
    rules: { ignore: ["private/"] },
    base: {
      "CLAUDE.md": "@docs/a.md @private/b.md @private/AGENTS.md\n\nNever use twice.\n",
      "docs/a.md": "Never use imported.\n\n@deep/c.md",
      "docs/deep/c.md": "Never use nested.\n\n@../a.md",
      "private/b.md": "Never use ignored.",
      "private/AGENTS.md": "Never use private.",
      "web/AGENTS.md": "@../docs/web.md",
      "docs/web.md": "Never use elsewhere.",
      ".github/copilot-instructions.md": "Never use copilot.\n\nNever use twice.\n",
      ".cursor/rules/all.mdc": rule("alwaysApply: true", "always"),
      ".cursor/rules/lang/py.mdc": rule("globs: *.py", "python"),
      ".cursor/rules/ts.mdc": rule("globs: *.ts", "typescript"),
      ".cursor/rules/manual.mdc": rule("alwaysApply: false", "manual"),
      "api/.cursor/rules/near.mdc": rule("globs: v1/*.py", "near"),
      "web/.cursor/rules/far.mdc": rule("alwaysApply: true", "far"),
    },
    edits: {
      "api/v1/price.py": "price = 9.99\n",
      "docs/a.md": "Never use edited.\n",
      ".cursor/rules/all.mdc": null,
      ".cursor/rules/new.mdc": rule("alwaysApply: true", "added"),
    },
  });
  const { system } = requests.find(({ text }) => text.includes("9.99"));
  expect(system.match(/(?<=Never use )\w+/g).sort()).toEqual([
    "always",
    "copilot",
    "imported",
    "near",
    "nested",
    "python",
    "twice",
  ]);
  expect(report.warnings.join()).toMatch(/edits .*all\.mdc.*docs\/a\.md/);
});
