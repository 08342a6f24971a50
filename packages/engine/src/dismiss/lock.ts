import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { type Lock, tryLock } from "@revtrace/artifact-store/internal";
import { InputError } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import pRetry from "p-retry";

const WAITING = { retries: Infinity, maxRetryTime: 10_000, minTimeout: 50, factor: 1 };

/** Two commands that each read the file and wrote it back would lose one's dismissals. */
export async function lockDismissals(gitFolder: string): Promise<Disposable> {
  const folder = join(gitFolder, "revtrace-dismiss");
  const lockOnce = (): Lock => {
    const lock = tryLock(folder);
    if (!lock) throw new Error("another revtrace dismiss holds it");
    return lock;
  };
  try {
    await mkdir(folder, { recursive: true });
    const lock = await pRetry(lockOnce, WAITING);
    return { [Symbol.dispose]: () => lock.release() };
  } catch (error) {
    throw new InputError(
      `Can't lock ${folder} (${errorMessage(error)}). Mend that, and try again.`,
    );
  }
}
