import { CheckResult, type FileDiff, Severity } from "@revtrace/core";
import { formatList } from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import { z } from "zod";
import { hashJson } from "../../shared/digest.ts";

/** A failed test or a diagnostic, in the one form in which two runs are compared. */
export const Fault = CheckResult.shape.failedTests.unwrap().element.extend({
  /** Set for a diagnostic, whose `name` is its pattern. */
  diagnostic: z.object({ line: z.int(), endLine: z.int(), severity: Severity }).optional(),
});
export type Fault = z.infer<typeof Fault>;

/** As much of a check's result as a comparison needs, with its secrets masked. */
export const CheckSummary = CheckResult.omit({
  diagnostics: true,
  failures: true,
  failedTests: true,
}).extend({
  faults: z.array(Fault),
});
export type CheckSummary = z.infer<typeof CheckSummary>;

export interface CheckComparison {
  /** They fail only after the change. */
  broken: Fault[];
  /** They failed before, in the same way. */
  old: Fault[];
  /** They failed before, in another way. */
  altered: Fault[];
  /** Why a new fault may be hidden, each with its cure. */
  doubts: string[];
}

export function summariseCheck(result: CheckResult): CheckSummary {
  const { diagnostics, failures, failedTests, problem, ...rest } = result;
  const wholeSuite = { file: null, name: "", output: failures, digest: hashJson(failures) };
  const tests = failedTests ?? (failures.trim() === "" ? [] : [wholeSuite]);
  const remarks = diagnostics.map(({ path, pattern, title, line, endLine, severity }) => ({
    file: path,
    name: pattern,
    output: title,
    digest: hashJson(title),
    diagnostic: { line, endLine, severity },
  }));
  const faults = [...tests, ...remarks].map((fault) => ({
    ...fault,
    name: maskSecrets(fault.name),
    output: maskSecrets(fault.output),
  }));
  return { ...rest, problem: problem && maskSecrets(problem), faults };
}

export function isWholeSuite({ file, name }: Fault): boolean {
  return file === null && name === "";
}

export function nameFault({ file, name, diagnostic }: Fault): string {
  if (diagnostic) return `${name} in ${file}`;
  return (name && file ? `${name} (${file})` : name || file) ?? "the whole suite";
}

type Changed = Pick<FileDiff, "path" | "previousPath" | "change">;

/**
 * Says which faults of a check a change has caused. Both the review and `fix` decide by it.
 * `before` is undefined for a check that the change brings with it.
 */
export function compareCheck(
  before: CheckSummary | undefined,
  after: CheckSummary,
  files: readonly Changed[],
): CheckComparison {
  const comparison: CheckComparison = { broken: [], old: [], altered: [], doubts: [] };
  const doubts = new Set<string>();
  if (before?.outcome === "incomplete" && before.faults.length === 0) {
    return {
      ...comparison,
      doubts: [`It did not finish without the change. ${before.problem ?? ""}`.trim()],
    };
  }
  const earlier = followRenames(before?.faults ?? [], files);
  const twins = pairFaults(earlier, after.faults, files);
  const unloaded = new Map(earlier.filter(({ name }) => name === "").map((it) => [it.file, it]));
  for (const fault of after.faults) {
    // No test passed in a file, or a suite, that failed as a whole.
    const twin =
      twins.get(fault) ??
      (fault.diagnostic ? undefined : (unloaded.get(fault.file) ?? unloaded.get(null)));
    const doubt = fault.doubt ?? twin?.doubt ?? (twin && before?.doubt);
    if (doubt) doubts.add(doubt);
    else if (twin)
      comparison[twin.digest === fault.digest && twins.has(fault) ? "old" : "altered"].push(fault);
    else if (before?.stoppedEarly || before?.outcome === "incomplete")
      doubts.add(describeStop(earlier));
    else comparison.broken.push(fault);
  }
  if (unloaded.has(null) && comparison.altered.some(({ diagnostic }) => !diagnostic))
    doubts.add(FAILS_DIFFERENTLY);
  if (after.stoppedEarly && comparison.broken.length + doubts.size === 0)
    doubts.add(describeStop(after.faults));
  return { ...comparison, doubts: [...doubts] };
}

export const FAILS_DIFFERENTLY =
  "It fails without the change too, but in another way, and names no tests to compare. Mend the old failure, or use a runner that names its tests.";

function describeStop(faults: readonly Fault[]): string {
  return `Without the change it stops at ${formatList(faults.map(nameFault))}, so later tests never run. Mend or skip that, or let it go on after a failure.`;
}

function followRenames(faults: readonly Fault[], files: readonly Changed[]): Fault[] {
  const renamed = files.filter(({ change }) => change === "renamed");
  const newPaths = new Map(renamed.map(({ previousPath, path }) => [previousPath, path]));
  return faults.map((fault) => ({ ...fault, file: newPaths.get(fault.file) ?? fault.file }));
}

/**
 * Pairs each later fault with the same fault in the earlier run. Faults of one name are paired one
 * to one.
 */
export function pairFaults(
  earlier: readonly Fault[],
  later: readonly Fault[],
  files: readonly Changed[],
): Map<Fault, Fault> {
  const changed = new Set<string | null>(files.map(({ path }) => path));
  // Lines move in a changed file. In any other, they tell two errors of one kind apart.
  const identify = ({ file, name, diagnostic }: Fault): string =>
    JSON.stringify([file, name, diagnostic && (changed.has(file) || diagnostic.line)]);
  const pairs = new Map<Fault, Fault>();
  for (const toKey of [(fault: Fault) => identify(fault) + fault.digest, identify]) {
    const taken = new Set(pairs.values());
    const free = Map.groupBy(earlier.filter((fault) => !taken.has(fault)).reverse(), toKey);
    for (const fault of later.filter((it) => !pairs.has(it))) {
      const twin = free.get(toKey(fault))?.pop();
      if (twin) pairs.set(fault, twin);
    }
  }
  return pairs;
}

/**
 * The base runs in a copy, and the head may have run in the working tree. A difference between
 * them is the change's only if the head shows it in a copy too.
 */
export function confirmInCopy(
  comparison: CheckComparison,
  inPlace: CheckSummary,
  inCopy: CheckSummary,
): CheckComparison {
  const twins = pairFaults(inCopy.faults, inPlace.faults, []);
  const didFinish = inCopy.outcome !== "incomplete" && !inCopy.stoppedEarly;
  const isUnconfirmed = (fault: Fault): boolean => didFinish && !twins.has(fault);
  const unsteady = [
    ...comparison.broken.filter(isUnconfirmed),
    ...comparison.altered.filter((fault) => twins.get(fault)?.digest !== fault.digest),
  ];
  if (unsteady.length === 0) return comparison;
  const doubt = `The base runs in a clean copy, where the change gives another result than in the working tree for ${formatList(unsteady.map(nameFault))}. That is flaky, or depends on ignored files or .git. Mend the failure, or have the command build what it needs.`;
  return {
    ...comparison,
    broken: comparison.broken.filter((fault) => !isUnconfirmed(fault)),
    doubts: [...comparison.doubts.filter((it) => it !== FAILS_DIFFERENTLY), doubt],
  };
}

/** For faults that are no reason to stop, since they were there before. */
export function describeOldFaults(
  check: string,
  faults: readonly Fault[],
  change: string,
): string[] {
  const tests = faults.filter(({ diagnostic }) => !diagnostic);
  if (tests.length === 0) return [];
  const start = `The check ${check} fails with and without ${change}`;
  return tests.some(isWholeSuite)
    ? [`${start}, in the same way. It names no tests, so it can't show that nothing else broke.`]
    : [`${start}: ${formatList(tests.map(nameFault))}.`];
}
