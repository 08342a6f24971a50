import type { Column } from "@revtrace/report";

/** One column for each configuration under each measure, so that A and B stand side by side. */
export function measureColumns(measures: readonly string[], names: readonly string[]): Column[] {
  return measures.flatMap((measure) =>
    names.map((name, at): Column => {
      const paired = at === 0 ? `${measure} ${name}` : name;
      return { header: names.length > 1 ? paired : measure, align: "right" };
    }),
  );
}
