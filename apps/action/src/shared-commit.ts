import { errorMessage } from "@revtrace/core/internal";
import type { RepositoryName } from "@revtrace/forge";
import type { GitHubForge } from "@revtrace/forge/internal";

/**
 * GitHub keeps a check on the commit, so this job's pass would also be that of any other pull request
 * from it, whatever that one's base, config and dismissals. Says why the job must then fail. A draft
 * doesn't count: it can't be merged, and gets a run of its own once it is ready.
 */
export async function whyCheckIsShared(
  forge: GitHubForge,
  repository: RepositoryName,
  { number, headSha }: { number: number; headSha: string },
): Promise<string | undefined> {
  const commit = headSha.slice(0, 7);
  try {
    const others = (await forge.findReadyAt(repository, headSha)).filter((one) => one !== number);
    if (others.length === 0) return undefined;
    return `This job can't pass, because ${commit} is also the head of #${others.join(", #")}, and GitHub would count its result there too. Give each pull request a commit of its own (an empty one will do), or close all but one and run its job again.`;
  } catch (error) {
    return `This job can't pass without knowing whether another pull request has ${commit} as its head. Run it again. ${errorMessage(error)}`;
  }
}
