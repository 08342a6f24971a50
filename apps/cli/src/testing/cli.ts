import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";

const BUILT_CLI = join(import.meta.dirname, "../../dist/bin.js");

export interface CliOptions {
  /** Also the home folder, so that no test touches the user's own state. */
  cwd: string;
  env?: Record<string, string>;
  input?: string | Uint8Array;
}

export interface CliResult {
  exitCode: number | null;
  stdout: string;
  stderr: string;
}

/** Starts the built CLI with none of this machine's keys or settings. */
export function startCli(
  args: string[],
  { cwd, env, input }: CliOptions,
): { child: ChildProcess; result: Promise<CliResult> } {
  const child = spawn(process.execPath, [BUILT_CLI, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, ...env },
  });
  // The CLI may refuse its input before it has read all of it.
  child.stdin.on("error", () => {}).end(input);
  const result = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
    ([, stdout, stderr]) => ({ exitCode: child.exitCode, stdout, stderr }),
  );
  return { child, result };
}

export function runCli(args: string[], options: CliOptions): Promise<CliResult> {
  return startCli(args, options).result;
}
