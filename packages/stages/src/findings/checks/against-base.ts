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
    names: string[],
  ): Promise<Map<string, CheckSummary>> => {
    const ran = names.length > 0 ? await runner.runInCopy?.(side, names, files, signal) : [];
    const summaries = CheckResult.array().parse(ran).map(summariseCheck);
    return new Map(summaries.map((it) => [it.name, it]));
  };
  if (!runner.runInCopy) return new Map();
  const failing = results
    .map(summariseCheck)
    .map((check) => ({ ...check, faults: check.faults.filter(matters) }))
    .filter(({ faults }) => faults.length > 0);
  const base = await runInCopy(
    "base",
    failing.map(({ name }) => name),
  );
  const compared = failing.map((head) => ({
    head,
    comparison: compareCheck(base.get(head.name), head, files),
  }));
  const differing = compared.flatMap(({ head, comparison: { broken, altered } }) =>
    broken.length + altered.length > 0 ? head.name : [],
  );
  const copies = await runInCopy("head", differing);
  return new Map(
    compared.map(({ head, comparison }) => {
      const copy = copies.get(head.name);
      return [head.name, copy ? confirmInCopy(comparison, head, copy) : comparison];
    }),
  );
}
