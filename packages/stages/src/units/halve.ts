import type { Finding } from "@revtrace/core";
import type { Failure, Part, Unit, UnitResult } from "@revtrace/core/internal";
import { showsFinding, toPlacedCandidate, type UnitInput } from "./unit-input.ts";

/** One of the two units that take a failed one's place. */
export interface Half {
  unit: Unit;
  /** Both of them, in order. */
  pair: Unit[];
  whole: UnitResult | undefined;
}

/** A smaller part shows too little of its file to be judged. */
const FEWEST_LINES = 30;

/**
 * The parts of two smaller units, if the failures say that these may succeed. A refusal is traced
 * to its file and no further, but a file that is too large is cut between its lines.
 */
export function halveParts({ parts }: Unit, failures: readonly Failure[]): Part[][] | undefined {
  const blamed = failures.flatMap(({ blames }) => blames ?? []);
  if (blamed.length === 0 || failures.some(({ cause }) => cause === "budget")) return undefined;
  const [part, ...others] = parts;
  if (others.length > 0) {
    const middle = Math.ceil(parts.length / 2);
    return [parts.slice(0, middle), parts.slice(middle)];
  }
  if (!part || !blamed.includes("size") || part.to - part.from < 2 * FEWEST_LINES) return undefined;
  const middle = Math.ceil((part.from + part.to) / 2);
  return [[{ ...part, to: middle }], [{ ...part, from: middle }]];
}

/** The hint is left behind, since it was found for the whole. */
export function toHalf({ hint: _, ...whole }: Unit, parts: Part[], index: number): Unit {
  return { ...whole, index, parts, splitFrom: [...(whole.splitFrom ?? []), whole.index] };
}

/** A half starts with what the whole had found in its lines, and gets the verdicts that those lack. */
export function prepareHalf(
  { unit, pair, whole }: Half,
  prepare: (unit: Unit) => UnitInput,
): UnitInput {
  const input = prepare(unit);
  if (!whole?.findings.length) return input;
  const shownBy = pair.map((half) => (half === unit ? input : prepare(half)).files.shown);
  const findOwner = (finding: Finding): Unit | undefined => {
    const at = shownBy.findIndex((files) =>
      files.some((file) => file.path === finding.path && showsFinding(file, finding)),
    );
    const hasPath = ({ parts }: Unit): boolean => parts.some(({ path }) => path === finding.path);
    return pair[at] ?? pair.find(hasPath) ?? pair[0];
  };
  // An earlier review's findings come before the half's verifier in any case.
  const earlier = new Set(input.earlier.map(({ finding }) => finding?.id));
  const own = whole.findings.filter((one) => findOwner(one) === unit && !earlier.has(one.id));
  const { verified = [], unverified = [] } = Object.groupBy(own, ({ verdict }) => verdict);
  const candidates = unverified.map((finding) => {
    const candidate = toPlacedCandidate(finding, input.files.all);
    return finding.excerpt.length > 0 ? candidate : { ...candidate, finding: null, lineage: null };
  });
  return { ...input, findings: verified, candidates, precedents: whole.precedents ?? [] };
}
