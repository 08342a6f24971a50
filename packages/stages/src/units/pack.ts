import type { SizedPart } from "./split.ts";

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
    if (tokens + group.reduce((sum, part) => sum + part.tokens, 0) > unitTokens) closeUnit();
    for (const part of group) {
      if (tokens + part.tokens > unitTokens || unit.at(-1)?.path === part.path) closeUnit();
      unit.push(part);
      tokens += part.tokens;
    }
  }
  closeUnit();
  return units;
}
