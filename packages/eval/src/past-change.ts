import { InputError } from "@revtrace/core";
import {
  createEngine,
  type Engine,
  type EngineOptions,
  type EngineReviewOptions,
} from "@revtrace/engine";
import { findRepository, type Repository } from "@revtrace/workspace";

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

/** The repository without its working tree, whose installed packages are today's. */
export async function openWithoutWorkingTree(repository: Repository): Promise<Repository> {
  const bare = await findRepository(repository.commonDir);
  if (bare && !bare.hasWorkingTree) return bare;
  throw new InputError(
    `Git can't open ${repository.commonDir} apart from its working tree. Use a bare clone.`,
  );
}
