import { unescape as percentDecoded } from "node:querystring";
import { fileURLToPath } from "node:url";
import type { Severity } from "@revtrace/core";
import { z } from "zod";
import { IncompleteCheckError, type Remark } from "../check.ts";
import { type Format, findLastLine } from "./read-json.ts";

const Level = z.enum(["error", "warning", "note", "none"]);
const SEVERITIES = { error: "high", warning: "medium", note: "low", none: "low" } as const;
const MAX_BASE_DEPTH = 10;

const Artifact = z.object({ uri: z.string(), uriBaseId: z.string(), index: z.int() }).partial();
type Artifact = z.infer<typeof Artifact>;

const Rule = z
  .object({
    id: z.string(),
    defaultConfiguration: z.object({ level: Level }).partial(),
    messageStrings: z.record(z.string(), z.object({ text: z.string() })),
    properties: z.object({ tags: z.array(z.string()), "security-severity": z.unknown() }).partial(),
  })
  .partial();
type Rule = z.infer<typeof Rule>;

const Region = z.object({ startLine: z.int().min(0), endLine: z.int(), endColumn: z.int() });
const Place = z.object({ artifactLocation: Artifact, region: Region.partial() }).partial();
const Result = z
  .object({
    ruleId: z.string().nullable(),
    ruleIndex: z.int(),
    kind: z.string(),
    level: Level,
    baselineState: z.string(),
    suppressions: z.array(z.object({ status: z.string().optional() })).nullable(),
    locations: z.array(z.object({ physicalLocation: Place.optional() })),
  })
  .partial()
  .extend({
    message: z
      .object({ text: z.string(), id: z.string(), arguments: z.array(z.string()) })
      .partial(),
  });
type Result = z.infer<typeof Result>;

const Component = z.object({ rules: z.array(Rule).nullish() });
const Run = z.object({
  tool: z.object({ driver: Component, extensions: z.array(Component).optional() }),
  invocations: z.array(z.object({ executionSuccessful: z.boolean().optional() })).optional(),
  originalUriBaseIds: z.record(z.string(), Artifact).optional(),
  artifacts: z.array(z.object({ location: Artifact.optional() })).optional(),
  results: z.array(Result).nullish(),
});
type Run = z.infer<typeof Run>;

const Log = z.object({ runs: z.array(Run).min(1) });

export const SARIF: Format = {
  name: "SARIF 2.1",
  readRemarks: (json) => Log.parse(json).runs.flatMap(readRunRemarks),
};

function readRunRemarks(run: Run): Remark[] {
  const { tool, invocations, results } = run;
  // A tool that ran and found nothing writes an empty list.
  if (!results || invocations?.some(({ executionSuccessful }) => executionSuccessful === false)) {
    throw new IncompleteCheckError(
      "Its SARIF says that the analysis did not complete. Run it by hand and mend what stops it.",
    );
  }
  const rules = [tool.driver, ...(tool.extensions ?? [])].flatMap(({ rules }) => rules ?? []);
  const rulesById = new Map(rules.map((rule) => [rule.id, rule]));
  return results.filter(isOpen).map((result) => {
    const rule = rulesById.get(result.ruleId ?? "") ?? tool.driver.rules?.[result.ruleIndex ?? -1];
    const { artifactLocation, region } = result.locations?.[0]?.physicalLocation ?? {};
    const score = Number(rule?.properties?.["security-severity"]);
    const isSecurity = score > 0 || rule?.properties?.tags?.some((tag) => /^security$/i.test(tag));
    const level = result.level ?? rule?.defaultConfiguration?.level ?? "warning";
    return {
      path: artifactLocation && resolvePath(artifactLocation, run),
      line: region?.startLine,
      endLine: findLastLine(region?.endLine, region?.endColumn),
      rule: result.ruleId ?? rule?.id,
      message: renderMessage(result, rule),
      severity: score > 0 ? scoreToSeverity(score) : SEVERITIES[level],
      category: isSecurity ? "security" : "correctness",
    };
  });
}

function isOpen({ kind = "fail", baselineState, suppressions }: Result): boolean {
  const suppressed = suppressions?.some(({ status = "accepted" }) => status === "accepted");
  const isProblem = !["pass", "notApplicable", "informational"].includes(kind);
  return isProblem && baselineState !== "absent" && !suppressed;
}

/** Maps a score to a severity by the ranges of CVSS. */
function scoreToSeverity(score: number): Severity {
  if (score >= 9) return "critical";
  if (score >= 7) return "high";
  return score >= 4 ? "medium" : "low";
}

function renderMessage({ message }: Result, rule: Rule | undefined): string {
  const template = message.text ?? rule?.messageStrings?.[message.id ?? ""]?.text ?? "";
  return template.replace(/\{(\d+)\}/g, (whole, index) => message.arguments?.[index] ?? whole);
}

function resolvePath(location: Artifact, run: Run): string | undefined {
  const listed = location.uri ? location : run.artifacts?.[location.index ?? -1]?.location;
  let { uri, uriBaseId } = listed ?? {};
  if (uri === undefined) return undefined;
  for (let depth = 0; uriBaseId && depth < MAX_BASE_DEPTH && !/^(?:file:|\/)/.test(uri); depth++) {
    const base: Artifact | undefined = run.originalUriBaseIds?.[uriBaseId];
    uri = (base?.uri?.replace(/[^/]$/, "$&/") ?? "") + uri;
    uriBaseId = base?.uriBaseId;
  }
  // Some tools don't escape their paths, and this decoder lets a stray % stand.
  const path = percentDecoded(uri);
  if (!/^file:\/(?:\/\/|(?!\/))/.test(path)) return path;
  return fileURLToPath(path.replace(/[%?#]/g, encodeURIComponent));
}
