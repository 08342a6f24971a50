import { join, sep } from "node:path";
import type { Run } from "@revtrace/artifact-store";
import { InputError, Subject } from "@revtrace/core";
import { z } from "zod";
import { LocalAddress } from "../change/change.ts";
import { ForgeAddress } from "../pull-request/address.ts";
import { ResolvedSettings } from "../settings/settings.ts";
import { refuseFix } from "./stored-run.ts";

/** All that is needed to finish a run as it began. It is stored, so it holds no API key. */
export const RunRequest = ResolvedSettings.extend({
  schemaVersion: z.literal(1),
  /** Null for a diff from a file, from stdin or from a forge. */
  source: LocalAddress.nullable(),
  forge: ForgeAddress.optional(),
  branch: z.string().optional(),
  /** When the calling agent is the model of a local change: each file as the run began with it. */
  fileDigests: z.record(z.string(), z.string()).optional(),
  cacheScope: z.string(),
  allowIncomplete: z.boolean(),
  format: z.string().optional(),
  output: z.string().optional(),
  subject: Subject.optional(),
});
export type RunRequest = z.infer<typeof RunRequest>;

/** A run names the server that gets the user's key and the commands that checks run. */
export function readTrustedRequest(run: Run, stateFolder: string): RunRequest {
  refuseFix(run);
  if (!run.path?.startsWith(join(stateFolder, "runs", sep))) {
    throw new InputError(
      `Run ${run.runId} is not in the state folder, ${stateFolder}. If you trust it, copy it into the runs folder there; to read it, use revtrace show.`,
    );
  }
  const { data } = RunRequest.safeParse(run.manifest.request);
  if (data) return data;
  throw new InputError(
    `This version of Revtrace can't read the options of run ${run.runId}. Upgrade it, or start the review again.`,
  );
}
