import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { renderJob } from "./gitlab-job.ts";
import { isTaken, type Planned } from "./new-file.ts";
import { describeUnfinished, type Source } from "./source.ts";

const PIPELINE = ".gitlab-ci.yml";
const INCLUDED = ".gitlab/revtrace.yml";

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
    describeUnfinished(source),
  ];
  return {
    name: hasPipeline ? INCLUDED : PIPELINE,
    text: renderJob(source, provider),
    step: steps.filter(Boolean).join(" "),
  };
}
