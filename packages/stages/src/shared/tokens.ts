import { estimateTokenCount } from "tokenx";

const LOWER = 1;
const DIGIT = 2;
const OTHER = 4;
const BEYOND_ASCII = 8;
const WORD = LOWER | DIGIT | OTHER | BEYOND_ASCII;
const PUNCTUATION = 16;
const SPACE = 32;
const LINE_FEED = 10;
const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const char = String.fromCharCode(code);
  if (/\s/.test(char)) return SPACE;
  if (/[a-z]/.test(char)) return LOWER;
  if (/\d/.test(char)) return DIGIT;
  return /[!-&(-/:-@[-`{-~]/.test(char) ? PUNCTUATION : OTHER;
});

/**
 * The estimate that tokenx gives, which takes it seconds on a large change. Runs of ASCII are
 * counted here in one pass, and it gets only the words with other characters.
 */
export function countTokens(text: string): number {
  let tokens = 0;
  for (let start = 0, end = 0; start < text.length; start = end) {
    const first = classAt(text, start);
    const kind = first & WORD ? WORD : first;
    let held = first;
    for (end = start + 1; end < text.length; end++) {
      const next = classAt(text, end);
      if ((next & kind) === 0) break;
      held |= next;
    }
    if (kind === SPACE) tokens += countSpaceTokens(text, start, end);
    else if (held & BEYOND_ASCII) tokens += estimateTokenCount(text.slice(start, end));
    else if (end - start <= 3) tokens += 1;
    else tokens += Math.ceil((end - start) / charactersPerToken(held, end - start));
  }
  return tokens;
}

function classAt(text: string, index: number): number {
  const code = text.charCodeAt(index);
  return code < 128 ? (CLASSES[code] ?? OTHER) : BEYOND_ASCII;
}

function charactersPerToken(held: number, length: number): number {
  if (held === DIGIT) return 3;
  if (held === PUNCTUATION) return 6;
  return held === LOWER && length === 8 ? 8 : 7;
}

/** Only a line's end counts, and one with no indent after it joins the punctuation before it. */
function countSpaceTokens(text: string, start: number, end: number): number {
  let feed = start;
  while (feed < end && text.charCodeAt(feed) !== LINE_FEED) feed++;
  if (feed === end) return 0;
  return feed === end - 1 && start > 0 && classAt(text, start - 1) === PUNCTUATION ? 0 : 1;
}
