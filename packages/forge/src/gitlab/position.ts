import { createHash } from "node:crypto";
import type { LinePosition } from "../plan/anchor.ts";
import type { NewComment } from "../plan/writer.ts";
import type { DiffRefs } from "./merge-request.ts";

/** Where a comment stands, as `POST /discussions` takes it. */
export function toPosition({ anchor: { path }, span }: NewComment, refs: DiffRefs): object {
  const { oldPath, first, last } = span;
  const range = { start: toRangeEnd(path, first), end: toRangeEnd(path, last) };
  return {
    position_type: "text",
    ...refs,
    old_path: oldPath,
    new_path: path,
    ...toNumbers(last),
    ...(first !== last && { line_range: range }),
  };
}

/** An unchanged line needs both, and a changed one only that of its own side. */
function toNumbers({ kind, oldLine, newLine }: LinePosition): object {
  return {
    ...(kind !== "added" && { old_line: oldLine }),
    ...(kind !== "deleted" && { new_line: newLine }),
  };
}

function toRangeEnd(path: string, line: LinePosition): object {
  const file = createHash("sha1").update(path).digest("hex");
  return {
    line_code: `${file}_${line.oldLine}_${line.newLine}`,
    type: line.kind === "added" ? "new" : "old",
    ...toNumbers(line),
  };
}
