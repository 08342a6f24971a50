import { z } from "zod";
import { ForgeError } from "../errors.ts";
import type { HostNames } from "../host.ts";

const Answered = z.object({
  response: z.object({
    status: z.number(),
    headers: z.record(z.string(), z.unknown()),
    data: z.unknown(),
  }),
});

/** Turns what Octokit throws into a `ForgeError`. */
export function explainFailure(
  error: Error,
  { name, hostVariable, tokenVariables }: HostNames,
  apiUrl: string,
  token: string | undefined,
): ForgeError {
  const reply = Answered.safeParse(error).data?.response;
  if (!reply) {
    const cure = `Check the network and ${hostVariable}.`;
    return new ForgeError("unreachable", `No answer from ${apiUrl} (${error.message}). ${cure}`);
  }
  const { status, headers } = reply;
  const spent = headers["x-ratelimit-remaining"] === "0";
  const saysSo = /rate limit/i.test(error.message);
  if (status === 429 || (status === 403 && (spent || saysSo)) || (status === 200 && saysSo)) {
    const cure = token ? "" : `, or set ${tokenVariables[0]} for a higher limit`;
    const message = `${name}'s rate limit is used up for longer than Revtrace waits. Try again ${describeReset(headers)}${cure}.`;
    return new ForgeError("rate_limit", message, reply);
  }
  // Anything but JSON is some proxy's page, which is no use in a message.
  const text = typeof reply.data === "object" ? error.message : "";
  // A server may repeat the token that it refuses.
  const said = text && `: ${(token ? text.replaceAll(token, "***") : text).slice(0, 500)}`;
  return new ForgeError("refused", `${name} answered ${status}${said}`, reply);
}

function describeReset(headers: Record<string, unknown>): string {
  const seconds = Number(headers["retry-after"]);
  if (seconds > 0) return `in ${seconds} seconds`;
  const reset = new Date(Number(headers["x-ratelimit-reset"]) * 1000);
  const known = headers["x-ratelimit-remaining"] === "0" && reset.getTime() > 0;
  return known ? `after ${reset.toISOString().replace(".000", "")}` : "in a few minutes";
}
