import { InputError } from "@revtrace/core";
import { ifAvailable, phrase, setting } from "@revtrace/core/internal";
import type { z } from "zod";
import type { ForgeHost, HostNames } from "./host.ts";

export type ForgeFailure = "rate_limit" | "unreachable" | "refused" | "bad_reply";

/** A request that failed for good. It holds no token. */
export class ForgeError extends Error {
  override readonly name = "ForgeError";
  /** Tells a 403 for a rate limit from a 403 for a missing permission, which is `refused`. */
  readonly kind: ForgeFailure;
  /** Undefined when the host gave no answer, in which case a write may still have happened. */
  readonly status: number | undefined;
  /** The body of the answer. */
  readonly data: unknown;

  constructor(kind: ForgeFailure, message: string, reply?: { status: number; data: unknown }) {
    super(message);
    this.kind = kind;
    this.status = reply?.status;
    this.data = reply?.data;
  }
}

export const isStatus = (error: unknown, ...statuses: number[]): error is ForgeError =>
  error instanceof ForgeError && error.kind === "refused" && statuses.includes(error.status ?? 0);

/** For a request's `catch`: a 404 is an answer, and anything else stays a failure. */
export function unlessMissing(error: unknown): undefined {
  if (!isStatus(error, 404)) throw error;
}

/** Only a missing permission is thrown: whatever else goes wrong, the summary has the findings. */
export async function catchFailure(request: Promise<unknown>): Promise<ForgeError | undefined> {
  try {
    await request;
    return undefined;
  } catch (error) {
    if (!(error instanceof ForgeError) || isStatus(error, 403)) throw error;
    return error;
  }
}

export type ReplyCheck = <T>(schema: z.ZodType<T>, data: unknown, what: string) => T;

/** A reply of another shape, such as a proxy's sign-in page, must not pass for an empty one. */
export function createReplyCheck({ name, hostVariable }: HostNames): ReplyCheck {
  return (schema, data, what) => {
    const parsed = schema.safeParse(data);
    if (parsed.success) return parsed.data;
    const [issue] = parsed.error.issues;
    const where = issue?.path.length ? `${issue.path.join(".")}: ` : "";
    throw new ForgeError(
      "bad_reply",
      `The answer for ${what} is not what ${name}'s API sends (${where}${issue?.message}). Check ${hostVariable}.`,
    );
  };
}

/** Turns a refusal that the user can cure into an `InputError`, and throws it. */
export function explainRefusal(
  error: unknown,
  { tokenVariables }: HostNames,
  client: { host: ForgeHost; hasToken: boolean },
  what: string,
): never {
  const token = ifAvailable(setting.forgeToken, tokenVariables.join(" or "));
  if (isStatus(error, 401)) {
    throw new InputError(`${client.host.apiUrl} wants a valid token.`, {
      remedy: phrase`Set ${token} to one that has not expired.`,
    });
  }
  if (!isStatus(error, 403, 404)) throw error;
  const cure = client.hasToken
    ? "that the token may read the repository's contents and pull requests"
    : phrase`set ${token} if the repository is private`;
  throw new InputError(
    phrase`Can't read ${what} (${error.message}). Check the address, and ${cure}.`,
  );
}
