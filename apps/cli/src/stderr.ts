import { plainText } from "@revtrace/report";
import { createLogUpdate } from "log-update";

/** The lines that live progress redraws. Other output goes above them. */
export const liveArea = createLogUpdate(process.stderr, { showCursor: true });

/** Writes text that is already safe for a terminal. */
export function writeStderr(text: string): void {
  if (process.stderr.isTTY) liveArea.clear();
  process.stderr.write(text);
}

export function say(message: string): void {
  writeStderr(`${plainText(message)}\n`);
}

export function warn(message: string): void {
  say(`warning: ${message}`);
}
