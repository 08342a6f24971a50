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
