/** Calls `compute` once for each key, which by default is its arguments as JSON. */
export function cacheCalls<Args extends unknown[], Value>(
  compute: (...args: Args) => Value,
  toKey: (...args: NoInfer<Args>) => string = (...args) => JSON.stringify(args),
): (...args: Args) => Value {
  const known = new Map<string, Value>();
  return (...args) => {
    const key = toKey(...args);
    if (!known.has(key)) known.set(key, compute(...args));
    return known.get(key) as Value;
  };
}
