/** "1 file", "2,500 files". */
export function count(amount: number, noun: string): string {
  // Not `toLocaleString`, whose first call waits for the locale's data to load.
  const digits = String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
  return `${digits} ${noun}${amount === 1 ? "" : "s"}`;
}

/** "a, b, c and 4 more". */
export function shortList(items: readonly string[], limit = 3): string {
  const shown = items.slice(0, limit).join(", ");
  return items.length > limit ? `${shown} and ${items.length - limit} more` : shown;
}

export function shorten(text: string, maxChars: number): string {
  return text.length > maxChars ? `${text.slice(0, maxChars).toWellFormed()}…` : text;
}
