import { z } from "zod";
import type { ChangeRef, RepositoryName } from "../change.ts";
import { isStatus } from "../errors.ts";
import { checkReply, type ForgeClient } from "./client.ts";

const Runs = z.object({
  workflow_runs: z.array(
    z.object({
      id: z.int(),
      event: z.string(),
      status: z.string().nullable(),
      pull_requests: z.array(z.object({ number: z.int() })).nullable(),
    }),
  ),
});

export interface WorkflowRun {
  id: number;
  finished: boolean;
}

/** The latest run of a workflow's file that a pull request started at its head. */
export async function findRun(
  client: ForgeClient,
  { owner, repo, number, headSha }: ChangeRef & { headSha: string },
  workflow: string,
): Promise<WorkflowRun | undefined> {
  const route = "GET /repos/{owner}/{repo}/actions/workflows/{workflow_id}/runs";
  const parameters = { owner, repo, workflow_id: workflow, head_sha: headSha, per_page: 100 };
  const { data } = await client.request(route, parameters);
  const [run] = checkReply(Runs, data, "a workflow's runs")
    .workflow_runs.filter(({ event }) => ["pull_request", "pull_request_target"].includes(event))
    .filter(({ pull_requests }) => pull_requests?.some((pull) => pull.number === number))
    .sort((a, b) => b.id - a.id);
  return run && { id: run.id, finished: run.status === "completed" };
}

/** False if something else has just started it again. */
export async function rerun(
  client: ForgeClient,
  { owner, repo }: RepositoryName,
  runId: number,
): Promise<boolean> {
  try {
    const route = "POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun";
    await client.request(route, { owner, repo, run_id: runId });
    return true;
  } catch (error) {
    if (isStatus(error, 403) && /already running/i.test(error.message)) return false;
    throw error;
  }
}
