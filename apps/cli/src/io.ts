import type { Readable, Writable } from "node:stream";
import type { WriteStream } from "node:tty";

export type Output = Writable & Partial<Pick<WriteStream, "isTTY" | "columns" | "hasColors">>;

/** All that the CLI takes from its process, so that it can also run inside another program. */
export interface Io {
  cwd: string;
  /** Commander and git read `process.env` themselves, so it must hold the same variables. */
  env: NodeJS.ProcessEnv;
  openStdin(): Readable & { isTTY?: boolean };
  stdout: Output;
  stderr: Output;
  isCI: boolean;
  /** The state folder outside a repository. */
  userStateDir: string;
  /** Where a bundle has its copies of the grammars and the eval suite. */
  bundleFolder?: string;
  /** For tests: leaves out the pauses between writes that a real forge asks for. */
  hurried?: boolean;
}

/** One run of the CLI. Every command is given it. */
export interface Cli extends Io {
  /** The command line, after the program's name. */
  args: readonly string[];
  exitCode: number;
  /** The variables that came from `.env`. */
  dotEnvVariables: Set<string>;
  /** The lines that live progress redraws. Other output goes above them. */
  liveArea?: { (text: string): void; clear(): void };
}
