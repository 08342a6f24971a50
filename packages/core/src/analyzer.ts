import { z } from "zod";
import type { FileDiff } from "./diff/model.ts";
import { Defect, Location } from "./finding.ts";
import type { Workspace } from "./workspace.ts";

export const Diagnostic = z.object({ ...Location.shape, ...Defect.shape });
export type Diagnostic = z.infer<typeof Diagnostic>;

export const Analysis = z.object({
  diagnostics: z.array(Diagnostic),
  /** Facts for the reviewers, such as the packages that a lockfile adds. */
  notes: z.array(z.object({ path: z.string(), text: z.string() })),
});
export type Analysis = z.infer<typeof Analysis>;

/** Finds problems without a model. One that throws makes the run `partial`. */
export interface Analyzer {
  name: string;
  /** True when the analyzer understands every changed line of the file, so no model reads it. */
  covers?(file: FileDiff): boolean;
  /** Secrets are already masked in `files`, but not in what `workspace` returns. */
  analyze(files: readonly FileDiff[], workspace: Workspace | undefined): Promise<Analysis>;
}
