import { type ChildProcessWithoutNullStreams, execFile, spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { InputError } from "@revtrace/core";

/** The variables that say where git and its config are. Others redirect or reshape its output. */
const KEPT_VARIABLES = /^GIT_(?:CONFIG_|EXEC_PATH$|CEILING_DIRECTORIES$|DISCOVERY_)/;
const MAX_OUTPUT_BYTES = 500_000_000;

export class GitError extends InputError {
  /** Git's exit code, or Node's code when git didn't start or printed too much. */
  readonly code: number | string | undefined;

  constructor(message: string, code: number | string | undefined) {
    super(`git failed: ${message.trim().replace(/^fatal: /gm, "")}`);
    this.code = code;
  }
}

export interface RunOptions {
  /** A list is written as the records of `-z` input, one byte for each character. */
  input?: Buffer | string | string[];
  /** Exit codes that are answers, as 1 is for "no match" or "they differ". */
  allowExits?: readonly number[];
  signal?: AbortSignal;
}

export interface Git {
  run(args: readonly string[], options?: RunOptions): Promise<Buffer>;
  /** The output as it comes. Git is stopped when the reader stops. */
  stream(
    args: readonly string[],
    allowExits: readonly number[],
    input?: string,
  ): AsyncIterable<Buffer>;
  start(args: readonly string[]): ChildProcessWithoutNullStreams;
}

/** Git in `folder`, set to write nothing, fetch nothing and ask no file system monitor. */
export function createGit(folder: string, variables: NodeJS.ProcessEnv = {}): Git {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !name.startsWith("GIT_") || KEPT_VARIABLES.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    LC_ALL: "C",
    GIT_ALLOW_PROTOCOL: "",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_NO_LAZY_FETCH: "1",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_OPTIONAL_LOCKS: "0",
    ...variables,
  };
  const prefix = ["-C", folder, "-c", "core.fsmonitor="];
  const start: Git["start"] = (args) => spawn("git", [...prefix, ...args], { env });
  return {
    start,
    async *stream(args, allowExits, input) {
      const child = start(args);
      child.stdin.on("error", () => {}).end(input);
      const ended = new Promise<number | string | undefined>((resolve) => {
        child.on("error", (error: NodeJS.ErrnoException) => resolve(error.code));
        child.on("close", (code, signal) => resolve(code ?? signal ?? undefined));
      });
      const stderr = text(child.stderr).catch(() => "");
      try {
        yield* child.stdout;
        const code = await ended;
        if (code === 0 || allowExits.some((allowed) => allowed === code)) return;
        throw new GitError((await stderr) || `it ended with ${code}`, code);
      } finally {
        child.kill();
        await ended;
      }
    },
    run: (args, { input, allowExits = [], signal } = {}) =>
      new Promise((resolve, reject) => {
        const options = { env, encoding: "buffer", maxBuffer: MAX_OUTPUT_BYTES, signal } as const;
        const child = execFile("git", [...prefix, ...args], options, (error, stdout, stderr) => {
          if (!error || allowExits.some((code) => code === error.code)) resolve(stdout);
          else reject(new GitError(stderr.toString() || error.message, error.code ?? undefined));
        });
        // When git stops reading early, its exit code tells why.
        child.stdin?.on("error", () => {}).end(Array.isArray(input) ? joinRecords(input) : input);
      }),
  };
}

/** Undefined when git is not installed. */
export async function readGitVersion(folder: string): Promise<string | undefined> {
  try {
    return (await createGit(folder).run(["version"])).toString().replace("git version", "").trim();
  } catch (error) {
    if (error instanceof GitError && error.code === "ENOENT") return undefined;
    throw error;
  }
}

/** The records of `-z` output, one character for each byte, since a path need not be UTF-8. */
export function splitRecords(output: Buffer): string[] {
  return output.toString("latin1").split("\0").slice(0, -1);
}

function joinRecords(records: string[]): Buffer {
  return Buffer.from(records.map((record) => `${record}\0`).join(""), "latin1");
}
