import { join } from "node:path";
import { StageResult, type Usage } from "@revtrace/core";
import { usageOfCalls } from "@revtrace/core/internal";
import { namesIn, STAGES_FOLDER } from "../layout.ts";
import { readStored } from "../stored-file.ts";

/** A run that was interrupted has no report, but its calls were paid for. */
export function sumStages(folder: string): Usage {
  const stages = join(folder, STAGES_FOLDER);
  return usageOfCalls(
    namesIn(stages)
      .filter((name) => name.endsWith(".json"))
      .flatMap((name) => readStored(join(stages, name), StageResult).value?.calls ?? []),
  );
}
