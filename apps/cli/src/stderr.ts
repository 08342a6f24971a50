import { plainText } from "@revtrace/report";
import type { Cli } from "./io.ts";

/** Undefined unless stderr is a terminal. */
export async function openLiveArea(cli: Cli): Promise<Cli["liveArea"]> {
  if (!cli.stderr.isTTY) return undefined;
  cli.liveArea ??= (await import("log-update")).createLogUpdate(cli.stderr, { showCursor: true });
  return cli.liveArea;
}

/** Writes text that is already safe for a terminal. */
export function writeStderr({ liveArea, stderr }: Cli, text: string): void {
  liveArea?.clear();
  stderr.write(text);
}

export function say(cli: Cli, message: string): void {
  writeStderr(cli, `${plainText(message)}\n`);
}

export function warn(cli: Cli, message: string): void {
  say(cli, `warning: ${message}`);
}
