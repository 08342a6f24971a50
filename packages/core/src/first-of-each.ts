/** The items in their order, without any whose key an earlier one has. */
export function firstOfEach<T>(items: readonly T[], toKey: (item: T) => string): T[] {
  return [...Map.groupBy(items, toKey).values()].flatMap((same) => same.slice(0, 1));
}
