const TICKS = 20;

/**
 * Calls `onLate` if `work` is still going after `ms` of waiting. A plain timer would also count the
 * time that this process spent computing, and fire before it had read an answer that came long ago.
 */
export async function watched<T>(work: Promise<T>, ms: number, onLate: () => void): Promise<T> {
  let ticks = 0;
  const timer = setInterval(() => {
    if (++ticks >= TICKS) onLate();
  }, ms / TICKS);
  try {
    return await work;
  } finally {
    clearInterval(timer);
  }
}
