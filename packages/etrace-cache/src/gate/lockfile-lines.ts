import type { DiffLine, Hunk } from "@revtrace/core";
import type { Doubt } from "./lockfile-doubts.ts";

type Hunks = readonly Pick<Hunk, "lines">[];

/** Lines outside any package's entry that decide how all of them are installed. */
const SETTINGS = [
  /^ *"(?:minimum-stability|prefer-stable|prefer-lowest)":/, // Composer
  /^ *"(?:verify_ssl|python(?:_full)?_version|sources)":|^ *"name": "pypi"/, // Pipenv
  /^ {2}"overrides":/, // Bun
  /^ {2,3}(?:ruby )?\d+\.\d[\w.]*$/, // The versions of Bundler and Ruby
  /^(?:pnpmfile|packageExtensions)Checksum:/, // pnpm
];

/** The doubts that a lockfile's entries can't show, since they are about the lines between them. */
export function findLineDoubts(hunks: Hunks): Doubt[] {
  return hunks.some(({ lines }) => lines.some(changesSetting))
    ? [{ note: "a changed setting" }]
    : [];
}

function changesSetting({ kind, text }: DiffLine): boolean {
  return kind !== "context" && SETTINGS.some((setting) => setting.test(text));
}
