import { LRUCache } from "lru-cache";

/** The characters of source that one cache may stand for. An outline takes several times that. */
const MOST_SIZE = 32_000_000;

/** Keeps the latest results. `size` is the length of the source that a value was made from. */
export function cached<K extends {}, V>(
  load: (key: K) => Promise<{ value: V; size: number }>,
): (key: K) => Promise<V> {
  const cache = new LRUCache<K, { value: V; size: number }>({
    maxSize: MOST_SIZE,
    sizeCalculation: ({ size }) => size + 1,
    ignoreFetchAbort: true,
    fetchMethod: load,
  });
  return async (key) => (await cache.forceFetch(key)).value;
}
