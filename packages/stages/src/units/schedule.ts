import type { FileDiff, ReviewState } from "@revtrace/core";
import type { Unit } from "@revtrace/core/internal";
import { isInertData } from "../change/data-files.ts";
import { renderFileHeading } from "../change/render-diff.ts";
import { MOST_MOVED_NAMES, renderFolderHeading, renderMovedName } from "../change/render-moves.ts";
import { isProse } from "../change/trivial.ts";
import { groupByTies } from "../context/ties.ts";
import { expectedUsage, toSpending } from "../runtime/budget/spending.ts";
import type { ModelPool } from "../runtime/calling/model-pool.ts";
import { countTokens } from "../shared/tokens.ts";
import type { SizedPart } from "./split.ts";

/** A file that a model has yet to read. */
interface PendingFile {
  /** As the model sees it. */
  file: FileDiff;
  isSample: boolean;
  parts: SizedPart[];
}

type Phase = "code" | NonNullable<Unit["deferred"]>["phase"];
type Packed = Pick<Unit, "parts" | "deferred">;

const WRITTEN_BY_TOOLS =
  /[.-](?:min|bundle)\.\w+$|\.(?:sql|json|ya?ml|xml|svg|html?|txt|lock|sum)$/i;
const LARGEST_ORDINARY_TOOL_FILE = 8000;
const LARGEST_ORDINARY_FILE = 64_000;
/** So few tokens of prose are not worth a call of their own. */
const FEW_TOKENS = 1000;
/** Enough calls for several lenses, their tool turns and the verifier. */
const AMPLE_CALLS = 10;
const INSTRUCTION_TOKENS = 1000;

/** Packs files into units: code first, then bulky files, then the other prose and data. */
export function scheduleUnits(
  pending: ReadonlyMap<string, PendingFile>,
  ties: ReviewState["ties"],
  unitTokens: number,
  models: ModelPool,
): Packed[] {
  const all = [...pending.values()];
  const sized = shareFolderHeadings(all);
  const pack = (files: readonly PendingFile[]): SizedPart[][] => {
    const paths = files.map(({ file }) => file.path);
    const groups = groupByTies(paths, ties).map((group) =>
      group.flatMap((path) => sized.get(path) ?? []),
    );
    return packParts(groups, unitTokens);
  };
  const { code = [], bulk = [], prose = [] } = Object.groupBy(all, choosePhase);
  const together = pack(all);
  const laterTokens = sumTokens([...bulk, ...prose].flatMap(({ parts }) => parts));
  const isSmall = together.length <= 1 || laterTokens <= FEW_TOKENS;
  if (laterTokens === 0 || (isSmall && isAmplyAffordable(together, models))) {
    return together.map((parts) => toUnit(parts, "code"));
  }
  return [
    ...pack(code).map((parts) => toUnit(parts, "code")),
    ...bulk
      .toSorted(
        (a, b) =>
          Number(isProse(a.file.path)) - Number(isProse(b.file.path)) ||
          sumTokens(a.parts) - sumTokens(b.parts),
      )
      .flatMap(({ parts }) => parts.map((part) => toUnit([part], "bulk"))),
    ...pack(prose).map((parts) => toUnit(parts, "prose")),
  ];
}

/** By path, each file's parts. Of the files that move together, only the first pays for a heading. */
function shareFolderHeadings(files: readonly PendingFile[]): Map<string, SizedPart[]> {
  const counts = new Map<string, number>();
  return new Map(
    files.map(({ file, parts }) => {
      const heading = renderFolderHeading(file);
      if (heading === undefined) return [file.path, parts];
      const before = counts.get(heading) ?? 0;
      counts.set(heading, before + 1);
      const nameTokens = before < MOST_MOVED_NAMES ? countTokens(renderMovedName(file)) : 1;
      const saved = before === 0 ? 0 : countTokens(renderFileHeading(file)) - nameTokens;
      return [file.path, parts.map((part) => ({ ...part, tokens: part.tokens - saved }))];
    }),
  );
}

function choosePhase({ file, parts, isSample }: PendingFile): Phase {
  if (file.hunks.length === 0) return "code";
  if (sumTokens(parts) > LARGEST_ORDINARY_FILE) return "bulk";
  if (isSample || isProse(file.path) || isInertData(file, null)) return "prose";
  const isMinified = file.hunks.some(({ lines }) => lines.some(({ text }) => text.length > 2000));
  const isFromTool = isMinified || WRITTEN_BY_TOOLS.test(file.path);
  return isFromTool && sumTokens(parts) > LARGEST_ORDINARY_TOOL_FILE ? "bulk" : "code";
}

function isAmplyAffordable(units: readonly SizedPart[][], { budget, main }: ModelPool): boolean {
  const tokens = sumTokens(units.flat()) + units.length * INSTRUCTION_TOKENS;
  return budget.canPay(toSpending(expectedUsage(tokens * AMPLE_CALLS), main));
}

function toUnit(sized: readonly SizedPart[], phase: Phase): Packed {
  const parts = sized.map(({ tokens: _, ...part }) => part);
  const tokens = sumTokens(sized) + INSTRUCTION_TOKENS;
  return phase === "code" ? { parts } : { parts, deferred: { phase, tokens } };
}

function sumTokens(parts: readonly SizedPart[]): number {
  return parts.reduce((sum, { tokens }) => sum + tokens, 0);
}

/**
 * Fills units in order. Each group holds the parts of related files, and stays in one unit if it
 * fits in one. Two parts of the same file never share a unit.
 */
export function packParts(groups: readonly SizedPart[][], unitTokens: number): SizedPart[][] {
  const units: SizedPart[][] = [];
  let unit: SizedPart[] = [];
  let tokens = 0;
  const closeUnit = (): void => {
    if (unit.length > 0) units.push(unit);
    unit = [];
    tokens = 0;
  };

  for (const group of groups) {
    if (tokens + sumTokens(group) > unitTokens) closeUnit();
    for (const part of group) {
      if (tokens + part.tokens > unitTokens || unit.at(-1)?.path === part.path) closeUnit();
      unit.push(part);
      tokens += part.tokens;
    }
  }
  closeUnit();
  return units;
}
