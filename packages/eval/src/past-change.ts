import {
  createEngine,
  type Engine,
  type EngineOptions,
  type EngineReviewOptions,
} from "@revtrace/engine";
import type { Repository } from "@revtrace/workspace";

/**
 * Reviews a past change as it stood. The branch's open findings and the working tree's dismissals
 * came later, so neither may reach it. Its base revision's dismissals count, as they did then.
 */
export const AS_IT_STOOD = {
  openFindings: false,
  localDismissals: false,
  keepRun: false,
} satisfies EngineReviewOptions;

/** Passes on warnings alone, since each of many reviews would repeat the same progress. */
export function createQuietEngine(options: EngineOptions, repo: Repository): Engine {
  return createEngine({
    ...options,
    repo,
    onEvent: (event) => event.type === "warning" && options.onEvent?.(event),
  });
}
