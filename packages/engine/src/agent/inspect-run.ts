import { realpathSync } from "node:fs";
import { join, sep } from "node:path";
import type { Run } from "@revtrace/artifact-store";
import { FixPlan } from "../fix/waiting-fix.ts";
import { readTrustedRequest } from "../review/request.ts";
import { openRunsIn } from "../review/stored-run.ts";
import { findStateFolder, locateRepository, type Setup } from "../setup.ts";
import { findHome } from "./answer.ts";
import type { OpenRequest } from "./answers-needed.ts";
import { isPlainId } from "./plain-id.ts";
import { RequestFolder } from "./request-folder.ts";

/** What a caller that serves an agent must know of a run before it lets the agent at it. */
export interface InspectedRun {
  /** The repository that was reviewed. Undefined for a diff or a pull request. */
  root: string | undefined;
  runsChecks: boolean;
  requests: OpenRequest[];
}

/**
 * A review or a fix in the state folder, by its whole id. Undefined for a path, a part of an id, or
 * a link that leads elsewhere.
 */
export async function inspectRun(setup: Setup, runId: string): Promise<InspectedRun | undefined> {
  const state = findStateFolder(setup, await locateRepository(setup));
  const home = await findHome(state, runId);
  const folder = join(home, "runs", runId);
  if (!isPlainId(runId) || !isInside(state, folder)) return undefined;

  const open = (store: string, id: string): Promise<Run> => openRunsIn(setup, store).open(id);
  const run = await open(home, runId);
  const fix = FixPlan.safeParse(run.manifest.request).data;
  const review = readTrustedRequest(fix ? await open(state, fix.fixes) : run, state);
  const requests = await new RequestFolder(folder).readOpen();
  return {
    root: review.source?.root,
    runsChecks: (fix?.resolved ?? review).checks !== null,
    requests: requests.filter(({ file }) => isInside(folder, file)),
  };
}

/** False if either is missing. */
function isInside(folder: string, path: string): boolean {
  try {
    return realpathSync(path).startsWith(realpathSync(folder) + sep);
  } catch {
    return false;
  }
}
