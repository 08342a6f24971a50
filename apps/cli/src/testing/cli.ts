import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { ModelServer, ServedProvider } from "@revtrace/testkit";
import type { z } from "zod";
import { main } from "../main.ts";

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

/** The flags that choose a scripted model. */
export function toModelFlags(
  server: ModelServer,
  provider: ServedProvider = "openai-compatible",
): string[] {
  return ["--provider", provider, "--base-url", server.baseUrl(provider)];
}

/** Reads what `--format json` printed. If that is nothing, the error shows why. */
export function readPrinted<T>({ stdout, stderr }: CliResult, schema: z.ZodType<T>): T {
  if (stdout === "") throw new Error(`The CLI printed nothing:\n${stderr}`);
  return schema.parse(JSON.parse(stdout));
}

/** None of this machine's keys or settings. */
function createEnv({ cwd, env }: CliOptions): NodeJS.ProcessEnv & { HOME: string } {
  return { PATH: process.env.PATH, HOME: cwd, ...env };
}

/** Starts the built CLI, for what only a process can show: signals, kills, pipes and races. */
export function startCli(
  args: string[],
  options: CliOptions,
): { child: ChildProcess; result: Promise<CliResult> } {
  const { cwd, input } = options;
  const child = spawn(process.execPath, [BUILT_CLI, ...args], { cwd, env: createEnv(options) });
  // The CLI may refuse its input before it has read all of it.
  child.stdin.on("error", () => {}).end(input);
  const result = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
    ([, stdout, stderr]) => ({ exitCode: child.exitCode, stdout, stderr }),
  );
  return { child, result };
}

let running = false;

/**
 * Runs the CLI in this process. It borrows `process.env`, which git and commander read, so a run
 * that overlaps another gets a process of its own.
 */
export async function runCli(args: string[], options: CliOptions): Promise<CliResult> {
  if (running) return startCli(args, options).result;
  const [own, env] = [{ ...process.env }, createEnv(options)];
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const printed = Promise.all([text(stdout), text(stderr)]);
  running = true;
  replaceEnv(env);
  try {
    const exitCode = await main(args, {
      cwd: options.cwd,
      env: process.env,
      openStdin: () => Readable.from([Buffer.from(options.input ?? "")]),
      stdout,
      stderr,
      isCI: false,
      hurried: true,
      userStateDir: join(env.HOME, ".local/state/revtrace"),
    });
    stdout.end();
    stderr.end();
    const [out, err] = await printed;
    return { exitCode, stdout: out, stderr: err };
  } finally {
    replaceEnv(own);
    running = false;
  }
}

function replaceEnv(env: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) {
    if (value !== undefined) process.env[name] = value;
  }
}
