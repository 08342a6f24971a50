import { z } from "zod";
import type { Check, Remark } from "../check.ts";
import { RDJSON } from "../formats/rdjson.ts";
import { type Format, findLastLine, readJson } from "../formats/read-json.ts";
import { type Change, findLintTargets, type Markers, nameCheck, SOURCES } from "../projects.ts";
import { INSTALL_PACKAGES } from "./package.ts";

const ESLINT_CONFIGS = [
  ...["js", "mjs", "cjs", "ts", "mts", "cts"].map((ending) => `eslint.config.${ending}`),
  ...["", ".js", ".cjs", ".json", ".yaml", ".yml"].map((ending) => `.eslintrc${ending}`),
];
const ESLINT_MARKERS: Markers = {
  ...Object.fromEntries(ESLINT_CONFIGS.map((name) => [name, true])),
  "package.json": /"eslintConfig"\s*:/,
};
const ESLINT_FLAGS = ["--format=json", "--no-error-on-unmatched-pattern"];
const ESLINT_ERROR = 2;

const EslintMessage = z.object({
  ruleId: z.string().nullish(),
  message: z.string(),
  severity: z.int(),
  fatal: z.boolean().optional(),
  line: z.int().nullish(),
  endLine: z.int().nullish(),
  endColumn: z.int().nullish(),
});
const EslintFiles = z.array(z.object({ filePath: z.string(), messages: z.array(EslintMessage) }));

const ESLINT_JSON: Format = {
  name: "ESLint's JSON",
  readRemarks: (json) =>
    EslintFiles.parse(json).flatMap(({ filePath, messages }) =>
      messages
        // A warning with no line only says that the file is ignored.
        .filter(({ line, severity }) => line || severity === ESLINT_ERROR)
        .map(({ ruleId, message, severity, fatal, line, endLine, endColumn }): Remark => {
          const isError = severity === ESLINT_ERROR;
          return {
            path: filePath,
            // Rules that speak of the whole file report line 0.
            line: line ?? undefined,
            endLine: findLastLine(endLine, endColumn),
            rule: ruleId ?? undefined,
            message,
            severity: fatal ? "high" : isError ? "medium" : "low",
            category: isError ? "correctness" : "maintainability",
          };
        }),
    ),
};

export async function eslintChecks(change: Change): Promise<Check[]> {
  const projects = await findLintTargets(change, SOURCES.javascript, ESLINT_MARKERS);
  return projects.map(({ folder, files }) => ({
    name: nameCheck(folder, "eslint"),
    folder,
    install: INSTALL_PACKAGES,
    run: async ({ exec }) =>
      readJson(await exec("eslint", [...ESLINT_FLAGS, ...files]), ESLINT_JSON),
  }));
}

const BIOME_SOURCES = new RegExp(String.raw`${SOURCES.javascript.source}|\.(?:jsonc?|css)$`);
const BIOME_MARKERS: Markers = { "biome.json": true, "biome.jsonc": true };
const BIOME_FLAGS = ["--reporter=rdjson", "--max-diagnostics=none", "--no-errors-on-unmatched"];
const BIOME_CATEGORIES: Record<string, Remark["category"]> = {
  correctness: "correctness",
  suspicious: "correctness",
  security: "security",
  performance: "performance",
};

export async function biomeChecks(change: Change): Promise<Check[]> {
  const projects = await findLintTargets(change, BIOME_SOURCES, BIOME_MARKERS);
  return projects.map(({ folder, files }) => ({
    name: nameCheck(folder, "biome"),
    folder,
    install: INSTALL_PACKAGES,
    async run({ exec }) {
      const output = await exec("biome", ["lint", ...BIOME_FLAGS, ...files]);
      return { remarks: readJson(output, RDJSON).remarks?.map(rateBiomeRemark) };
    },
  }));
}

/** A broken lint rule ranks below code that doesn't parse. */
function rateBiomeRemark(remark: Remark): Remark {
  if (remark.rule === "parse") return remark;
  return {
    ...remark,
    severity: remark.severity === "high" ? "medium" : "low",
    category: BIOME_CATEGORIES[remark.rule?.split("/")[1] ?? ""] ?? "maintainability",
  };
}
