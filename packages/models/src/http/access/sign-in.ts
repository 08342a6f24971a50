import { raceWithSignal } from "@langchain/core/runnables";
import { errorMessage } from "@revtrace/core/internal";

/** A cloud's credential chain gave nothing, so no request was sent. */
export class SignInError extends Error {
  override readonly name = "SignInError";
  /** What to do, where signing in again would not help. */
  readonly cure: string | undefined;

  constructor(message: string, cure?: string) {
    super(message);
    this.cure = cure;
  }
}

export async function signIn<T>(
  signal: AbortSignal | null | undefined,
  askChain: () => Promise<T>,
): Promise<T> {
  try {
    // No chain can be told to stop, so it is left behind.
    return await raceWithSignal(askChain(), signal ?? undefined);
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof SignInError ? error : new SignInError(errorMessage(error));
  }
}
