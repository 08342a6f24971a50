/** GitHub drops a larger summary whole. */
export const MAX_SUMMARY_BYTES = 2 ** 20;

const CUT_NOTE =
  "\n---\n\n**The rest is left out**, since a job summary holds 1 MiB. The reports in the step's `report-folder` are whole.\n";

/** The Markdown report, cut before a heading if it is too long, so that no code fence stays open. */
export function fitJobSummary(markdown: string): string {
  const bytes = Buffer.from(markdown);
  if (bytes.length <= MAX_SUMMARY_BYTES) return markdown;
  const room = MAX_SUMMARY_BYTES - Buffer.byteLength(CUT_NOTE);
  // No heading lies within reach only when the opening's own list is too long.
  const heading = bytes.lastIndexOf("\n\n#", room - 1);
  const end = heading > 0 ? heading : bytes.lastIndexOf("\n", room - 1);
  return `${bytes.subarray(0, end)}\n${CUT_NOTE}`;
}
