import { summary } from "@actions/core";
import { vi } from "vitest";
import { main } from "../main.ts";
import { type Ending, runStep, type StepOptions, type StepResult } from "./step.ts";

let running = false;

/** Runs the Action's source in this process, unless `folder` names a build or another step runs. */
export function runStepHere(options: StepOptions): Promise<StepResult> {
  return runStep(options, options.folder === undefined && !running ? runHere : undefined);
}

/** It borrows `process.env` and stdout, which `@actions/core` uses, so only one can run at once. */
async function runHere(cwd: string, env: NodeJS.ProcessEnv): Promise<Ending> {
  running = true;
  for (const name of Object.keys({ ...process.env, ...env })) vi.stubEnv(name, env[name]);
  // The library remembers the first summary file that it was given.
  Object.assign(summary.emptyBuffer(), { _filePath: undefined });
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  try {
    const exitCode = await main({ env: process.env, cwd, hurried: true });
    return { exitCode, log: write.mock.calls.map(([chunk]) => chunk).join("") };
  } finally {
    write.mockRestore();
    vi.unstubAllEnvs();
    running = false;
  }
}
