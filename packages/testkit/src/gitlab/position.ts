import { z } from "zod";
import type { ChangedFile } from "../forge/history.ts";

const Numbers = { old_line: z.int().optional(), new_line: z.int().optional() };
const RangeEnd = z.strictObject({
  line_code: z.string(),
  type: z.enum(["old", "new"]),
  ...Numbers,
});

export const Position = z.strictObject({
  position_type: z.literal("text"),
  base_sha: z.string(),
  start_sha: z.string(),
  head_sha: z.string(),
  old_path: z.string(),
  new_path: z.string(),
  ...Numbers,
  line_range: z.strictObject({ start: RangeEnd, end: RangeEnd }).optional(),
});
export type Position = z.infer<typeof Position>;

interface Row {
  sign: string;
  old: number;
  new: number;
}

function listRows(patch: string): Row[] {
  const next = { old: 0, new: 0 };
  return patch.split("\n").flatMap((text) => {
    const [header, old, now] = /^@@ -(\d+)\S* \+(\d+)/.exec(text) ?? [];
    if (header) [next.old, next.new] = [Number(old), Number(now)];
    if (!/^[ +-]/.test(text)) return [];
    const row = { sign: text.charAt(0), ...next };
    if (row.sign !== "+") next.old += 1;
    if (row.sign !== "-") next.new += 1;
    return row;
  });
}

/** `pathHash` is what a line's code starts with. */
export function isInDiff(position: Position, file: ChangedFile, pathHash: string): boolean {
  const rows = listRows(file.patch);
  const line = rows.findIndex(
    (row) =>
      position.old_line === (row.sign === "+" ? undefined : row.old) &&
      position.new_line === (row.sign === "-" ? undefined : row.new),
  );
  if (line < 0 || position.old_path !== (file.previousPath ?? file.path)) return false;
  if (!position.line_range) return true;
  const locate = ({ line_code, type }: z.infer<typeof RangeEnd>): number =>
    rows.findIndex(
      (row) =>
        line_code === `${pathHash}_${row.old}_${row.new}` &&
        type === (row.sign === "+" ? "new" : "old"),
    );
  const start = locate(position.line_range.start);
  return start >= 0 && start <= line && locate(position.line_range.end) === line;
}
