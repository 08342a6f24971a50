import { isHash, looksLikeCode, looksRandom } from "./values.ts";

/** Eight or more letters and digits, with a digit or a capital among them that no name has there. */
const RANDOM_WORD =
  /(?<![A-Za-z\d])(?=[A-Za-z]{0,40}\d{1,20}[A-Za-z]|[A-Za-z]{20})[A-Za-z\d]{8,200}/g;
/** A string that has a digit and a symbol, or is a few plain words. */
const ODD_STRING =
  /(?<=["'])(?:(?=[^\s"']{0,80}\d)(?=[^\s"']{0,80}[!@#$%^&*()])[^\s"']{8,80}|[A-Z][a-z]{3,20}\d{2,6}|[a-z]{3,12}(?: [a-z]{3,12}){3,23})(?=["'])/g;
const SENTENCE = /\b(?:the|and|not|for|with|that|when|should|must|from|are|can|has)\b/;

/**
 * The words and strings of a text that could be copies of a credential whose name is elsewhere.
 * It stops at `limit`.
 */
export function findSuspects(text: string, limit: number): string[] {
  const suspects = new Set<string>();
  for (const { 0: word, index } of text.matchAll(RANDOM_WORD)) {
    if (suspects.size >= limit) break;
    // In `-pSECRET`, the first letter is a flag.
    const value = text.endsWith(" -", index) ? word.slice(1) : word;
    if (looksRandom(value)) suspects.add(value);
  }
  for (const [value] of text.matchAll(ODD_STRING)) {
    if (suspects.size >= limit) break;
    if (!SENTENCE.test(value) && !looksLikeCode(value) && !isHash(value)) suspects.add(value);
  }
  return [...suspects];
}
