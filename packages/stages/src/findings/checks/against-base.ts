import { CheckResult, type CheckRunner, type FileDiff } from "@revtrace/core";
import {
  type CheckComparison,
  type CheckSummary,
  compareCheck,
  confirmInCopy,
  type Fault,
  summariseCheck,
} from "./compare.ts";

/** By the check's name. The base is run only for the checks with a fault that `matters`. */
export async function compareWithBase(
  runner: CheckRunner,
  results: readonly CheckResult[],
  matters: (fault: Fault) => boolean,
  files: readonly FileDiff[],
  signal: AbortSignal | undefined,
): Promise<Map<string, CheckComparison>> {
  const runInCopy = async (
    side: "base" | "head",
    checks: readonly CheckSummary[],
  ): Promise<Map<string, CheckSummary>> => {
    const names = checks.map(({ name }) => name);
    const ran = names.length > 0 ? await runner.runInCopy?.(side, names, files, signal) : [];
    return new Map(
      CheckResult.array()
        .parse(ran)
        .map((it) => [it.name, summariseCheck(it)]),
    );
  };
  if (!runner.runInCopy) return new Map();
  const failing = results
    .map(summariseCheck)
    .map((check) => ({ ...check, faults: check.faults.filter(matters) }))
    .filter(({ faults }) => faults.length > 0);
  const base = await runInCopy("base", failing);
  const compared = failing.map((head) => ({
    head,
    comparison: compareCheck(base.get(head.name), head, files),
  }));
  const differing = compared.filter(
    ({ comparison: { broken, altered } }) => broken.length + altered.length > 0,
  );
  const copies = await runInCopy(
    "head",
    differing.map(({ head }) => head),
  );
  return new Map(
    compared.map(({ head, comparison }) => {
      const copy = copies.get(head.name);
      return [head.name, copy ? confirmInCopy(comparison, head, copy) : comparison];
    }),
  );
}
