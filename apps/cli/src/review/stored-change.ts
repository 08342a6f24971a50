import type { Run } from "@revtrace/artifact-store";
import { type FileDiff, ReviewState } from "@revtrace/core";

/** The run's change, with its secrets masked. Undefined if the run stopped before storing it. */
export async function readStoredChange(run: Run): Promise<FileDiff[] | undefined> {
  const parsed = await run.read({ stage: "parse_diff", unit: null, round: 0 });
  return ReviewState.pick({ files: true }).safeParse(parsed?.output).data?.files;
}
