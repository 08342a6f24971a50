import { InputError } from "@revtrace/core";
import type { RepositoryName } from "@revtrace/forge";
import type { GitHubForge } from "@revtrace/forge/internal";
import type { PullTrigger } from "./event.ts";

const PERMISSIONS =
  "The job, or the `github-token` that you pass, needs `contents: read` and `pull-requests: write`.";

/** The pull request as it is now: a job that is run again gets its first attempt's payload. */
export async function findPull(
  forge: GitHubForge,
  repository: RepositoryName,
  trigger: PullTrigger,
): Promise<Awaited<ReturnType<GitHubForge["readChange"]>> | undefined> {
  const [number, ...others] =
    "number" in trigger
      ? [trigger.number]
      : await forge
          .findChanges(repository, trigger.headRepository, trigger.headBranch)
          .catch(advise);
  if (others.length > 0) {
    throw new InputError(
      `The branch is the head of #${[number, ...others].join(", #")}, and a workflow_run event doesn't say which it is for. Close all but one.`,
    );
  }
  return number ? forge.readChange({ ...repository, number }).catch(advise) : undefined;
}

function advise(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  throw new InputError(error.problem, { remedy: PERMISSIONS });
}
