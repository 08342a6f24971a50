const HUNK_HEADER = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
/** Such as `+1 from me`. */
const VOTE = /^[-+]\d+(?:[,.!]? [^=;(){}]*|[.!]?)\r?$/;
/** A list's item, a signature, a rule or a flag. */
const PROSE = /^(?:[-+] \S|--)/;

/**
 * The message without the remarks after its last hunk that only start like changed lines. Any other
 * such line stays, since a hunk's counts may be too low, and it must not go unreviewed.
 */
export function dropRemarks(text: string): string {
  const lines = text.split("\n");
  const end = findEndOfLastHunk(lines);
  const after = lines.slice(end);
  // Another file or hunk follows, typed without counts.
  if (after.some((line) => /^(?:@@|\+\+\+ )/.test(line))) return text;
  const proseFrom = after.findIndex((line) => !/^[-+ \\]/.test(line));
  const isRemark = (line: string, at: number): boolean =>
    VOTE.test(line) || (proseFrom >= 0 && at > proseFrom && PROSE.test(line));
  const kept = after.map((line, at) => (isRemark(line, at) ? "" : line));
  return [...lines.slice(0, end), ...kept].join("\n");
}

/** By its counts; the end of the text if they don't fit. */
function findEndOfLastHunk(lines: readonly string[]): number {
  let at = lines.findLastIndex((line) => HUNK_HEADER.test(line));
  if (at < 0) return lines.length;
  const [, oldCount = "1", newCount = "1"] = HUNK_HEADER.exec(lines[at] ?? "") ?? [];
  let [oldLeft, newLeft] = [Number(oldCount), Number(newCount)];
  for (at++; at < lines.length && (oldLeft !== 0 || newLeft !== 0); at++) {
    if (!/^[+\\]/.test(lines[at] ?? "")) oldLeft--;
    if (!/^[-\\]/.test(lines[at] ?? "")) newLeft--;
  }
  return at;
}
