import { z } from "zod";
import { describeLine } from "../signature.ts";
import { clip } from "../text.ts";
import type { Row } from "./outline.ts";

const Difference = z.object({
  path: z.string(),
  kind: z.enum(["value", "code"]),
  /** `past` for a line of the remembered change that this one leaves out. */
  side: z.enum(["now", "past"]),
  /** Masked, and led by its `+`, `-` or space; by `@` for a section, or `#` for a file's header. */
  line: z.string(),
  /** What the remembered change had there, or why a new value counts as code. */
  note: z.string().nullable(),
});

/** The ordered difference between a change and what was remembered, in both directions. */
export const Residual = z.object({
  /** `values` when nothing differs but versions and digests, and none of them is hazardous. */
  kind: z.enum(["none", "values", "code"]),
  /** Code first. */
  differences: z.array(Difference),
  /** How many more differences there are. They count towards `kind`. */
  omitted: z.int(),
});
export type Residual = z.infer<typeof Residual>;

export interface RowDifference extends Omit<z.infer<typeof Difference>, "path" | "line"> {
  row: Row;
}

const MAX_DIFFERENCES = 60;
const MAX_LINE_LENGTH = 300;

export function toResidual(all: readonly RowDifference[]): Residual {
  const { code = [], value = [] } = Object.groupBy(all, ({ kind }) => kind);
  const listed = [...code, ...value].slice(0, MAX_DIFFERENCES);
  return {
    kind: code.length > 0 ? "code" : value.length > 0 ? "values" : "none",
    differences: listed.map(({ row, ...difference }) => ({
      path: row.path,
      line: clip(row.marker + describeLine(row.text), MAX_LINE_LENGTH),
      ...difference,
    })),
    omitted: all.length - listed.length,
  };
}

/** As many differences as fit in `maxLength` characters, and a count of the rest. */
export function renderResidual({ differences, omitted }: Residual, maxLength = 8000): string {
  const lines: string[] = [];
  let length = 0;
  let shown = 0;
  for (const { path, side, line, note } of differences) {
    const heading = path === differences[shown - 1]?.path ? "" : `${JSON.stringify(path)}\n`;
    const label = side === "now" ? "now" : "left out";
    const entry = `${heading}${label}: ${line}${note === null ? "" : `  (${note})`}`;
    length += entry.length;
    if (shown > 0 && length > maxLength) break;
    lines.push(entry);
    shown++;
  }
  const rest = omitted + differences.length - shown;
  if (rest > 0) lines.push(`… and ${rest} more, not listed here: read the whole diff.`);
  return lines.join("\n");
}
