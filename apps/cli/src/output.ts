import { resolve } from "node:path";
import { InputError } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import { Format } from "@revtrace/report";
import type { Cli, Output } from "./io.ts";
import { writeOutputFile } from "./output-file.ts";

export interface OutputOptions {
  format?: string;
  output?: string;
  verbose?: boolean;
}

export interface OutputSettings {
  format: Format;
  color: boolean;
  width: number;
}

const DEFAULT_WIDTH = 100;

/** Lists of findings for other tools. */
export const EXCHANGE_FORMATS: Format[] = ["sarif", "rdjson", "codequality"];

/** `NO_COLOR` wins; `FORCE_COLOR` gives colour without a terminal. */
export function takesColor({ env }: Cli, stream: Output): boolean {
  const { NO_COLOR, FORCE_COLOR } = env;
  if (NO_COLOR) return false;
  return stream.isTTY && stream.hasColors
    ? stream.hasColors()
    : Boolean(FORCE_COLOR) && FORCE_COLOR !== "0";
}

/** A run that is taken up again is shown as it was begun, unless the flags say otherwise. */
export function chooseOutput(flags: OutputOptions, begun: OutputOptions): OutputOptions {
  const { format, output } =
    flags.format === undefined && flags.output === undefined ? begun : flags;
  return { format, output };
}

export function outputSettings(cli: Cli, { format, output }: OutputOptions): OutputSettings {
  const toTerminal = output === undefined && cli.stdout.isTTY;
  return {
    format: Format.safeParse(format).data ?? (toTerminal ? "terminal" : "markdown"),
    color: output === undefined && takesColor(cli, cli.stdout),
    width: (toTerminal && cli.stdout.columns) || DEFAULT_WIDTH,
  };
}

/** When the file can't be written, the text goes to stdout so that nothing paid for is lost. */
export async function writeOutput(cli: Cli, text: string | Buffer, file?: string): Promise<void> {
  const whole = typeof text !== "string" || text.endsWith("\n") ? text : `${text}\n`;
  if (file === undefined) return writeStdout(cli, whole);
  try {
    await writeOutputFile(resolve(cli.cwd, file), whole);
  } catch (error) {
    await writeStdout(cli, whole);
    throw new InputError(
      `Can't write ${file} (${errorMessage(error)}), so the output went to stdout. Give --output a writable file.`,
    );
  }
}

/** A reader such as `head` may close the pipe early, which is no error. */
function writeStdout(cli: Cli, text: string | Buffer): Promise<void> {
  return new Promise((done, reject) =>
    cli.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error || error.code === "EPIPE") return done();
      reject(new InputError(`Can't write to stdout (${error.message}). Pass --output FILE.`));
    }),
  );
}
