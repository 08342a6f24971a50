/** Such as `5,000`. */
export function formatNumber(value: number): string {
  // Not `toLocaleString`, whose first call waits for the locale's data to load.
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** Such as `1 file`, `5,000 files` or `3 entries`. */
export function formatCount(amount: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? noun : plural}`;
}

/** At most `maxChars` characters, counting the ellipsis that marks a cut. */
export function shorten(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : `${text.slice(0, maxChars - 1).toWellFormed()}…`;
}

/** Unlike `shorten`, it keeps `keptChars` before the ellipsis. Stored titles and keys depend on that. */
export function cutAfter(text: string, keptChars: number): string {
  return text.length > keptChars ? `${text.slice(0, keptChars).toWellFormed()}…` : text;
}

/** Such as `a, b, c and 4 more`. */
export function formatList(items: readonly string[], limit = 3, separator = ", "): string {
  const shown = items.slice(0, limit).join(separator);
  return items.length > limit ? `${shown} and ${items.length - limit} more` : shown;
}

/** Whether a credential was masked in the text. A model may copy a mask without its kind. */
export function holdsMask(text: string): boolean {
  return text.includes("[REDACTED");
}
