import { plainText } from "@revtrace/report";

/** The lines that live progress redraws, on a terminal. Other output goes above them. */
export const liveArea = process.stderr.isTTY
  ? (await import("log-update")).createLogUpdate(process.stderr, { showCursor: true })
  : undefined;

/** Writes text that is already safe for a terminal. */
export function writeStderr(text: string): void {
  liveArea?.clear();
  process.stderr.write(text);
}

export function say(message: string): void {
  writeStderr(`${plainText(message)}\n`);
}

export function warn(message: string): void {
  say(`warning: ${message}`);
}
