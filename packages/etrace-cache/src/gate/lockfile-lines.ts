import type { DiffLine, Hunk } from "@revtrace/core";
import type { Doubt } from "./lockfile-doubts.ts";

type Hunks = readonly Pick<Hunk, "lines">[];

/** JSON whose keys are told apart by their indent, and the width of one level in each. */
const INDENT_STEPS = new Map([
  ["composer.lock", 4],
  ["Pipfile.lock", 4],
  ["packages.lock.json", 2],
]);

/** Lines outside any package's entry that decide how all of them are installed. */
const SETTINGS = [
  /^ *"(?:minimum-stability|prefer-stable|prefer-lowest)":/, // Composer
  /^ *"(?:verify_ssl|python(?:_full)?_version|sources)":|^ *"name": "pypi"/, // Pipenv
  /^ {2}"overrides":/, // Bun
  /^ {2,3}(?:ruby )?\d+\.\d[\w.]*$/, // The versions of Bundler and Ruby
  /^(?:pnpmfile|packageExtensions)Checksum:/, // pnpm
];

/** The doubts that a lockfile's entries can't show, since they are about the lines between them. */
export function findLineDoubts(fileName: string, hunks: Hunks): Doubt[] {
  const step = INDENT_STEPS.get(fileName);
  if (step && hunks.some(({ lines }) => isMisindented(lines, step))) {
    return [{ note: "a line whose indent hides where it belongs" }];
  }
  return hunks.some(({ lines }) => lines.some(changesSetting))
    ? [{ note: "a changed setting" }]
    : [];
}

function changesSetting({ kind, text }: DiffLine): boolean {
  return kind !== "context" && SETTINGS.some((setting) => setting.test(text));
}

/** JSON ignores indents, so a download's second `url` could otherwise pass for a funding page's. */
function isMisindented(lines: readonly DiffLine[], step: number): boolean {
  let expected: number | undefined;
  for (const { kind, text } of lines) {
    const content = text.trim();
    if (kind === "deleted" || content === "") continue;
    const indent = text.search(/\S/);
    const depth = /^[}\]]/.test(content) ? indent + step : indent;
    if (depth !== (expected ?? depth)) return true;
    expected = /[{[]$/.test(content) ? indent + step : indent;
  }
  return false;
}
