/** `matchAll` copies its pattern on each call, which takes longer than searching a short text. */
export function matchesOf(pattern: RegExp, text: string): Iterable<RegExpExecArray> {
  return text.search(pattern) < 0 ? [] : text.matchAll(pattern);
}
