import { join } from "node:path";
import {
  createTempRepository,
  type ReviewScript,
  reviewScript,
  startForgeServer,
  startModelServer,
} from "@revtrace/testkit";
import { createRunner, runStep } from "../../../action/src/testing/step.ts";
import { startCli } from "../../../cli/src/testing/cli.ts";
import { findsBoth, ORIGIN, STATE_SECRET } from "./story.ts";

/** An empty repository, its forge and a scripted model, with the built CLI and Action to run. */
export async function openStage(set?: string) {
  const stack = new AsyncDisposableStack();
  const repository = stack.use(createTempRepository());
  repository.git("remote", "add", "origin", ORIGIN);
  const gitDir = join(repository.path, ".git");
  const script: ReviewScript = {
    ...findsBoth(set),
    confirmer: () => ({
      json: { verdicts: [{ index: 1, reason: "It is gone.", defect: "gone" }] },
    }),
  };
  const model = stack.use(await startModelServer(reviewScript(script)));
  const forge = stack.use(await startForgeServer(repository, { collaborators: { lead: "write" } }));
  const baseUrl = model.baseUrl("openai-compatible");
  const start = (args: string[], env: Record<string, string> = {}) =>
    startCli(args, { cwd: repository.path, env: { HOME: gitDir, TMPDIR: gitDir, ...env } });

  /** The JSON of a command that must end well, and warn of nothing. */
  async function json(args: string[], env?: Record<string, string>) {
    const { exitCode, stdout, stderr } = await start([...args, "--format", "json"], env).result;
    if (exitCode === 0 && !/warning/i.test(stderr)) return JSON.parse(stdout);
    throw new Error(`revtrace ${args.join(" ")} exited ${exitCode}:\n${stderr}${stdout}`);
  }

  const modelInputs = { provider: "openai-compatible", model: "scripted", "base-url": baseUrl };
  return Object.assign(stack, {
    ...{ repository, gitDir, script, model, forge, baseUrl, start, json },
    state: join(gitDir, "revtrace"),
    modelFlags: Object.entries(modelInputs).flatMap(([name, value]) => [`--${name}`, value]),
    runAction: (pull: ReturnType<typeof forge.openPullRequest>) =>
      runStep({
        event: pull.event(),
        runner: createRunner(gitDir),
        inputs: { ...modelInputs, "github-token": forge.token, "state-secret": STATE_SECRET },
        env: {},
      }),
  });
}
