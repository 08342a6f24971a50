import { z } from "zod";
import { RepositorySource } from "../change/change.ts";
import { ForgeSource } from "../pull-request/source.ts";
import { ResolvedSettings } from "../settings/settings.ts";

/** All that is needed to finish a run as it began. It is stored, so it holds no API key. */
export const RunRequest = ResolvedSettings.extend({
  schemaVersion: z.literal(1),
  /** Null for a diff from a file, from stdin or from a forge. */
  source: RepositorySource.nullable(),
  forge: ForgeSource.optional(),
  branch: z.string().optional(),
  cacheScope: z.string(),
  allowIncomplete: z.boolean(),
  format: z.string().optional(),
  output: z.string().optional(),
});
export type RunRequest = z.infer<typeof RunRequest>;
