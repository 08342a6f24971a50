import { decode } from "../text.ts";
import { IncompleteCheckError, type Output } from "./check.ts";

const MAX_OUTPUT_BYTES = 20_000_000;
/** What a shell or a version manager's shim exits with when it finds no such program. */
const NOT_FOUND = 127;
/** How long the pipes may stay open once the program has ended. */
const DRAIN_MS = 1000;

export interface Execution {
  cwd: string;
  env: NodeJS.ProcessEnv;
  shell: boolean;
  signal: AbortSignal;
  /** The cure when the program is missing. */
  install: string;
}

/** Runs a program to its end, and leaves none of its process group running. */
export async function execute(
  program: string,
  args: readonly string[],
  { cwd, env, shell, signal, install }: Execution,
): Promise<Output> {
  // Loaded here, so that a review without checks doesn't wait for it.
  const { execa } = await import("execa");
  signal.throwIfAborted();
  const subprocess = execa(program, args, {
    cwd,
    env,
    shell,
    extendEnv: false,
    stdin: "ignore",
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: MAX_OUTPUT_BYTES,
    cancelSignal: signal,
    killDescendants: true,
    killSignal: "SIGKILL",
    reject: false,
  });
  subprocess.nodeChildProcess.once("exit", () => {
    subprocess.kill();
    // A daemon that left the group may hold the pipes for ever.
    setTimeout(() => {
      subprocess.stdout.destroy();
      subprocess.stderr.destroy();
    }, DRAIN_MS).unref();
  });
  const result = await subprocess;
  signal.throwIfAborted();

  if (result.isMaxBuffer) {
    throw new IncompleteCheckError(
      `It printed more than ${MAX_OUTPUT_BYTES / 1e6} MB and was stopped. Make it print less.`,
    );
  }
  if (result.code === "ENOENT")
    throw new IncompleteCheckError(`${program} was not found. ${install}`);
  if (result.exitCode === undefined) {
    const cause = result.signal
      ? `was ended by ${result.signal}`
      : `could not start (${result.code})`;
    throw new IncompleteCheckError(`It ${cause}. Run it by hand and mend what stops it.`);
  }
  const [stdout, stderr] = [decodeOutput(result.stdout), decodeOutput(result.stderr)];
  if (result.exitCode === NOT_FOUND) {
    const said = stderr.split("\n").find((line) => line.includes("not found")) ?? "exit code 127";
    throw new IncompleteCheckError(`A command was not found (${said}). ${install}`);
  }
  return { exitCode: result.exitCode, stdout, stderr };
}

function decodeOutput(bytes: Uint8Array): string {
  return decode(Buffer.from(bytes))
    .replace(/^\uFEFF/, "")
    .replaceAll("\r\n", "\n");
}
