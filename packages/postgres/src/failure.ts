import { errorMessage } from "@revtrace/core/internal";
import { DatabaseError } from "pg";

/** By SQLSTATE, or by its class. */
const CURES: Record<string, string> = {
  "28": "Check the URL's user, password and sslmode",
  "3D000": "Create it, or name another",
  "42501": "Grant that to the URL's user",
};

/** The driver gives this failure no code. */
const NO_PASSWORD = /^SASL: .* client password must be/;

/** A lost connection, exhausted resources, or a server that is shutting down. */
const SERVER_TROUBLE = /^(08|53|57|58)/;

/** Whether other statements would fail too, rather than this one being refused. */
export function isOutage(error: unknown): boolean {
  return !(error instanceof DatabaseError) || SERVER_TROUBLE.test(error.code ?? "");
}

/** The cause and, where it is known, the cure; with no full stop. */
export function describeFailure(error: unknown): string {
  // Node tries each of a host's addresses, and the combined error has no message.
  const message = errorMessage(error instanceof AggregateError ? error.errors[0] : error);
  if (NO_PASSWORD.test(message)) return "the server wants a password. Add it to the URL";
  if (/does not support SSL/.test(message)) {
    return "the server offers no TLS. Turn that on, or add ?sslmode=disable to the URL";
  }
  if (/certificate/.test(message) && !(error instanceof DatabaseError)) {
    return `${message}. Check the host's name, or name its authority with sslrootcert=FILE in the URL`;
  }
  if (!(error instanceof DatabaseError)) return message.replace(/\.$/, "");
  const { code = "" } = error;
  const cure = CURES[code] ?? CURES[code.slice(0, 2)];
  return cure ? `${message}. ${cure}` : message;
}
