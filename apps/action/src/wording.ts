import { CONFIG_INPUTS } from "./inputs.ts";

const FLAG = new RegExp(
  `(?<![\\w-])--(${[...CONFIG_INPUTS.keys(), "base-url", "run-checks"].join("|")})(?![\\w-])`,
  "g",
);

/**
 * Advice that only the command line can follow, and what a workflow can do in its place. The tests
 * provoke each real message, so a rule can't stop matching unnoticed.
 */
export const CURES = {
  brokenConfig: [/ Until that is mended, pass a good one with --config\./, " Mend it there."],
  editedConfig: [/ To try the new ones, pass --config \S+\./, ""],
  linkedConfig: [/, or pass --config \S+\./, "."],
  severalKeys: [/, or set REVTRACE_PROVIDER\./, "."],
  badDatabaseUrl: [
    /^Can't use REVTRACE_DATABASE_URL\./,
    "Can't use `database-url` or REVTRACE_DATABASE_URL.",
  ],
  badToken: [/Set GITHUB_TOKEN or GH_TOKEN/, "Set `github-token`"],
  noChecks: [/, or leave the flag out\./, ", or leave the input out."],
  noCheckout: [
    /If you trust it, run `git fetch .*? in a clone and review from there\./,
    "If you trust it, check out its head in an earlier step.",
  ],
} satisfies Record<string, [RegExp, string]>;

/** A message of the command line's, with the Action's inputs in place of its flags. */
export function inTermsOfInputs(message: string): string {
  return Object.values(CURES)
    .reduce((text, [cure, own]) => text.replace(cure, own), message)
    .replace(FLAG, "`$1`");
}
