const BATCH_SIZE = 32;

/**
 * Each item in order, with what `read` gives for it. A workspace answers reads that are made
 * together much sooner than the same reads one by one.
 */
export async function* readInBatches<T, R>(
  items: readonly T[],
  read: (item: T) => Promise<R>,
): AsyncGenerator<[T, R]> {
  for (let start = 0; start < items.length; start += BATCH_SIZE) {
    const batch = items.slice(start, start + BATCH_SIZE);
    yield* await Promise.all(batch.map(async (item): Promise<[T, R]> => [item, await read(item)]));
  }
}
