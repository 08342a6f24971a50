import type { Finding } from "@revtrace/core";
import type { Part, Unit } from "@revtrace/core/internal";
import type { TokenLimits } from "../runtime/budget/token-limits.ts";
import type { FileMaterial } from "./material.ts";
import { sliceFile, splitFile } from "./split.ts";
import { showsFinding } from "./unit-input.ts";

/** The parts of the change that hold a finding's places. Its files share the room of one unit. */
export function toDisputeUnit(
  places: readonly Finding[],
  materials: ReadonlyMap<string, FileMaterial>,
  limits: TokenLimits,
): Unit {
  const byPath = Map.groupBy(places, ({ path }) => path);
  let room = limits.unitTokens;
  const parts = [...byPath].flatMap(([path, findings]): Part[] => {
    const material = materials.get(path);
    if (!material) return [];
    const { shown, snippets } = material;
    const share = { ...limits, unitTokens: (limits.unitTokens / places.length) * findings.length };
    return splitFile(shown, share, snippets).parts.filter((part) => {
      const isWanted = findings.some((one) => showsFinding(sliceFile(shown, part), one));
      if (!isWanted || room <= 0) return false;
      room -= part.tokens;
      return true;
    });
  });
  return { index: 0, parts, lenses: [] };
}
