/**
 * Encloses untrusted text in a Markdown fence that is longer than any run of backticks inside it,
 * so the text can't close its own fence.
 */
export function fence(label: string, text: string): string {
  let longestRun = 2;
  for (const [run] of text.matchAll(/`+/g)) longestRun = Math.max(longestRun, run.length);
  const bar = "`".repeat(longestRun + 1);
  return `${bar}${label}\n${text}\n${bar}`;
}
