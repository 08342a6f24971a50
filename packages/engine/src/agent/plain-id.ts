/** An id from the calling agent becomes part of a path, so it must name no other folder. */
export function isPlainId(id: string): boolean {
  return /^[\w-]+$/.test(id);
}
