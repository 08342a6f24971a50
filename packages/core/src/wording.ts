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
