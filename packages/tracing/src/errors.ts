const MAX_SUMMARY_CHARS = 200;

/** The error's class, which never quotes a prompt or the state. */
export function getErrorType(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  // Many SDKs subclass `Error` and leave its name alone.
  return error.name === "Error" ? error.constructor.name : error.name;
}

/** The first line of an error's message, kept short and free of control characters. */
export function summarizeError(error: unknown, mask = (text: string): string => text): string {
  // Masked first: a credential that is cut in two would no longer be found.
  const message = mask(error instanceof Error ? error.message : String(error)).trimStart();
  const [line = ""] = message.slice(0, MAX_SUMMARY_CHARS + 1).split(/\r?\n/, 1);
  const short = line.length > MAX_SUMMARY_CHARS ? `${line.slice(0, MAX_SUMMARY_CHARS - 1)}…` : line;
  return short.toWellFormed().replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, " ");
}
