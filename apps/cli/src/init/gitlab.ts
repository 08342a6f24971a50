import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { findOrigin } from "@revtrace/engine/internal";
import type { Repository } from "@revtrace/workspace";
import type { Cli } from "../io.ts";
import { renderJob } from "./gitlab-job.ts";
import { isTaken, type Planned } from "./new-file.ts";
import type { Source } from "./source.ts";

const PIPELINE = ".gitlab-ci.yml";
const INCLUDED = ".gitlab/revtrace.yml";

/** A company's GitLab may have any name, so its variable and its pipeline's file count too. */
export async function isOnGitLab({ env }: Cli, repository: Repository): Promise<boolean> {
  const host = (await findOrigin(repository))?.host;
  if (!host || host.includes("github")) return false;
  const configured = (env.GITLAB_URL || env.GITLAB_HOST)?.split(/[/:]/) ?? [];
  const hasPipeline = isTaken(join(repository.root, PIPELINE));
  return host.includes("gitlab") || configured.includes(host) || hasPipeline;
}

/** The job is the whole pipeline where there is none, and otherwise a file for it to include. */
export async function planJob(
  root: string,
  findSource: () => Promise<Source>,
  provider: string | undefined,
): Promise<Planned> {
  const hasPipeline = isTaken(join(root, PIPELINE));
  const pipeline = await readFile(join(root, PIPELINE), "utf8").catch(() => "");
  if (/^revtrace:/m.test(pipeline)) return { name: PIPELINE };
  if (hasPipeline && isTaken(join(root, INCLUDED))) return { name: INCLUDED };

  const source = await findSource();
  const steps = [
    hasPipeline &&
      `Add "- local: ${INCLUDED}" under "include:" in ${PIPELINE}. The job is in the stage test. Your other jobs need a rule for merge_request_event too, or a merge request's pipeline will hold this job alone.`,
    source.unknownBecause &&
      `The job fails until you finish it: it builds Revtrace from source, and ${source.unknownBecause}. In its script, name Revtrace's repository and a full commit id.`,
  ];
  return {
    name: hasPipeline ? INCLUDED : PIPELINE,
    text: renderJob(source, provider),
    step: steps.filter(Boolean).join(" "),
  };
}
