/** The id itself, or else the first of `stem-2`, `stem-3` and so on that is not taken. */
export function findFreeId(id: string, taken: { has(id: string): boolean }, stem = id): string {
  let free = id;
  for (let copy = 2; taken.has(free); copy++) free = `${stem}-${copy}`;
  return free;
}
