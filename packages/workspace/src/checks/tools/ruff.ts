import type { Check, Remark } from "../check.ts";
import { RDJSON } from "../formats/rdjson.ts";
import { readJson } from "../formats/read-json.ts";
import { type Change, findLintTargets, nameCheck, SOURCES } from "../projects.ts";

/** Matches Ruff's table in a config file, or its name in a list of dependencies. */
const MENTION = /^[^#\n]*\bruff\b/m;
const MARKERS = {
  "ruff.toml": true,
  ".ruff.toml": true,
  "pyproject.toml": MENTION,
  "requirements.txt": MENTION,
  "requirements-dev.txt": MENTION,
} as const;
/** A config may ask for fixes, which would rewrite the user's files. */
const FLAGS = ["--no-fix", "--no-fix-only", "--force-exclude", "--output-format=rdjson"];

/** Ruff gives every rule the same level. The first match counts, and the rest is style. */
const RATINGS: [RegExp, Pick<Remark, "severity" | "category">][] = [
  [/^(?:invalid-syntax|E9|F63|F7|F82)/, { severity: "high", category: "correctness" }],
  [/^S(?!101)\d/, { severity: "medium", category: "security" }],
  [/^(?:F(?!401|541|841)|B|PLE|ASYNC)\d/, { severity: "medium", category: "correctness" }],
  [/^PERF\d/, { severity: "low", category: "performance" }],
];

export async function ruffChecks(change: Change): Promise<Check[]> {
  const projects = await findLintTargets(change, SOURCES.python, MARKERS);
  return projects.map(({ folder, files }) => ({
    name: nameCheck(folder, "ruff"),
    folder,
    install: "Install ruff in the project's .venv, or on the PATH.",
    async run({ exec }) {
      const { remarks = [] } = readJson(await exec("ruff", ["check", ...FLAGS, ...files]), RDJSON);
      return { remarks: remarks.map(rateRuffRemark) };
    },
  }));
}

function rateRuffRemark(remark: Remark): Remark {
  const rating = RATINGS.find(([rules]) => rules.test(remark.rule ?? "invalid-syntax"))?.[1];
  return { ...remark, severity: "low", category: "maintainability", ...rating };
}
