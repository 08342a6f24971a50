import { InputError } from "@revtrace/core";
import { errorMessage, phrase } from "@revtrace/core/internal";
import { ambiguityError, idsMatching } from "../locate.ts";
import { FolderRun, type Run } from "../run.ts";
import type { RunTable } from "./run-table.ts";

/** Opens a run from the database. Throws `notHere`, the local error, if it is not there either. */
export async function openSharedRun(
  table: RunTable,
  reference: string,
  notHere: InputError,
): Promise<Run> {
  const refuse = (error: unknown): never => {
    throw new InputError(
      phrase`${notHere.problem} The shared runs can't be read. ${errorMessage(error)}`,
    );
  };
  const ids = await table.ids().catch(refuse);
  const matches = reference === "latest" ? ids.slice(0, 1) : idsMatching(ids, reference);
  const [runId] = matches;
  if (runId === undefined) throw notHere;
  if (matches.length > 1) throw ambiguityError(reference, matches);
  const stored = await table.run(runId).catch(refuse);
  if (!stored) {
    throw new InputError(
      `The shared run ${runId} is damaged, or comes from a newer release. Try upgrading Revtrace.`,
    );
  }
  const { label, startedAt } = stored.record;
  const run = new FolderRun({ schemaVersion: 1, runId, label, startedAt }, null, () => {});
  // Nothing holds it, so this writes nowhere. The path was another machine's.
  await run.finish({ ...stored.report, artifactPath: null });
  return run;
}
