import { randomBytes } from "node:crypto";
import { z } from "zod";

const RUN_ID = /^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)-([0-9a-z]{2})[0-9a-z]{4}$/;

/** The UTC date and time, then the milliseconds in base 36 and four random characters. */
export const RunId = z.string().regex(RUN_ID);

export function isRunId(text: string): boolean {
  return RUN_ID.test(text);
}

export function newRunId(now: Date): string {
  const second = now.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  const milliseconds = now.getUTCMilliseconds().toString(36).padStart(2, "0");
  return `${second}-${milliseconds}${randomBytes(2).toString("hex")}`;
}

/** When the run began, in epoch milliseconds, to the second. */
export function parseStartTime(runId: string): number {
  return Date.parse(runId.replace(RUN_ID, "$1-$2-$3T$4:$5:$6Z"));
}
