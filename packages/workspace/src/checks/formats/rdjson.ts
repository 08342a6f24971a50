import type { Severity } from "@revtrace/core";
import { z } from "zod";
import { type Format, findLastLine } from "./read-json.ts";

/** By name or by number, as Protocol Buffers write an enum either way. */
const SEVERITIES = new Map<unknown, Severity>([
  ["ERROR", "high"],
  [1, "high"],
  ["INFO", "low"],
  [3, "low"],
]);

const Level = z.union([z.string(), z.int()]).nullish();
const Position = z.object({ line: z.int().min(0).nullish(), column: z.int().nullish() }).nullish();
const Diagnostic = z.object({
  message: z.string(),
  severity: Level,
  code: z.object({ value: z.string().nullish() }).nullish(),
  location: z
    .object({
      path: z.string().nullish(),
      range: z.object({ start: Position, end: Position }).nullish(),
    })
    .nullish(),
});
/** An empty list may be left out, but an object of some other kind must not read as clean. */
const Result = z
  .looseObject({ severity: Level, diagnostics: z.array(Diagnostic).nullish() })
  .refine(
    (result) =>
      result.diagnostics !== undefined ||
      Object.keys(result).every((key) => key === "source" || key === "severity"),
    "expected a list named diagnostics",
  );

export const RDJSON: Format = {
  name: "rdjson",
  readRemarks(json) {
    const result = Result.parse(json);
    return (result.diagnostics ?? []).map(({ message, severity, code, location }) => ({
      path: location?.path ?? undefined,
      line: location?.range?.start?.line ?? undefined,
      endLine: findLastLine(location?.range?.end?.line, location?.range?.end?.column),
      rule: code?.value ?? undefined,
      message,
      severity: SEVERITIES.get(severity ?? result.severity) ?? "medium",
      category: "correctness",
    }));
  },
};
