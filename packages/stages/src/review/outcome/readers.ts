import type { ModelCall, Report, StageResult } from "@revtrace/core";
import type { Unit } from "@revtrace/core/internal";

/** Which model read what, from the calls that were answered. */
export function listReaders(
  units: readonly Unit[],
  results: readonly StageResult[],
): NonNullable<Report["readers"]> {
  const pathsByUnit = Map.groupBy(
    units.flatMap(({ index, splitFrom = [], parts }) =>
      [index, ...splitFrom].flatMap((unit) => parts.map(({ path }) => ({ unit, path }))),
    ),
    ({ unit }): number | null => unit,
  );
  const readings = results.flatMap(({ stage, unit, calls }) =>
    calls.filter(isAnswered).flatMap(({ model }) => (model ? { model, stage, unit } : [])),
  );
  const byModel = Map.groupBy(readings, ({ model }) =>
    [model.provider, model.id, model.fallback].join(),
  );
  return [...byModel.values()]
    .flatMap((all) => {
      const read = [...new Set(all.map(({ unit }) => unit))];
      const paths = read.flatMap((unit) => pathsByUnit.get(unit) ?? []).map(({ path }) => path);
      const stages = listOnce(all.map(({ stage }) => stage));
      return all[0] ? { ...all[0].model, stages, files: listOnce(paths) } : [];
    })
    .sort((a, b) => Number(a.fallback) - Number(b.fallback) || a.id.localeCompare(b.id, "en"));
}

function isAnswered({ reply }: ModelCall): boolean {
  return reply !== null && reply.ending !== "refused";
}

function listOnce(texts: readonly string[]): string[] {
  return [...new Set(texts)].sort();
}
