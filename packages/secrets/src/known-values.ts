import type { Origin } from "./origin.ts";
import { PRIVATE_KEY } from "./private-keys.ts";
import { trackQuotes } from "./quotes.ts";
import type { Secret } from "./secret.ts";
import { isIrregular, isMadeUp, looksLikeCode, looksRandom, looksReal } from "./values.ts";

/** Where an occurrence of a known value counts as a copy of the secret. */
type CopyScope =
  /** Wherever they stand, even as the name of a call. */
  | "always"
  /** Random letters are never there by chance. */
  | "anywhere"
  /** Words may be code, so in a program they count only in a string or a comment. */
  | "text";

interface Known extends Pick<Secret, "kind" | "label"> {
  reach: CopyScope;
}

/** A tree of the values' letters, `STEP` at a time, so that more values don't slow a search. */
interface Branch {
  next: Map<string, Branch>;
  /** By the letters that are left, fewer than a step. */
  ends: Map<string, Known>;
}

/** Characters for each level of the tree. Shorter values are not searched for. */
const STEP = 6;
const KEY_LINE = /(?<!\\)[A-Za-z\d/][A-Za-z\d+/]{7,}={0,2}/g;

/** Credentials by their values, to find them again where no name gives them away. */
export class KnownValues {
  readonly #root = newBranch();
  /** Marks the hash of each value's first letters, which rules most offsets out at once. */
  #starts: Uint8Array | undefined;

  get isEmpty(): boolean {
    return this.#starts === undefined;
  }

  /** Takes the values that are unusual enough for a copy to be no accident. */
  learn(text: string, secrets: Iterable<Secret>, origin: Origin): void {
    for (const secret of secrets) {
      const { kind, label } = secret;
      const value = text.slice(secret.start, secret.end);
      if (kind === PRIVATE_KEY) {
        for (const line of value.match(KEY_LINE) ?? [])
          this.add(line, { kind, label, reach: "anywhere" });
        continue;
      }
      const reach = chooseCopyScope(value, secret, origin);
      if (!reach) continue;
      for (const spelling of spellValue(value)) this.add(spelling, { kind, label, reach });
    }
  }

  add(value: string, known: Known): void {
    if (value.length < STEP || value.includes("\n")) return;
    // A long value that repeats itself would be followed far from each offset of a text like it.
    if (value.length > 100 && value.includes(value.slice(0, 2 * STEP), 1)) return;
    this.#starts ??= new Uint8Array(1 << 16);
    this.#starts[hashAt(value, 0)] = 1;
    let branch = this.#root;
    let at = 0;
    for (; at + STEP <= value.length; at += STEP) {
      const letters = value.slice(at, at + STEP);
      const next = branch.next.get(letters) ?? newBranch();
      branch.next.set(letters, next);
      branch = next;
    }
    if (!branch.ends.has(value.slice(at))) branch.ends.set(value.slice(at), known);
  }

  /** In order. Two copies may overlap. */
  findCopies(text: string, origin: Origin): Secret[] {
    const starts = this.#starts;
    if (!starts) return [];
    const copies: Secret[] = [];
    const surroundingsAt = trackQuotes(text);
    for (let start = 0; start + STEP <= text.length; start++) {
      if (!starts[hashAt(text, start)]) continue;
      const found = this.#longestAt(text, start);
      if (!found) continue;
      const { end, kind, label, reach } = found;
      const isCalled = text[end] === "(" || text.endsWith("./", start);
      if (reach !== "always" && isCalled && /^\w+$/.test(text.slice(start, end))) continue;
      if (/\[REDACTED:\w*$/.test(text.slice(Math.max(0, start - 30), start))) continue;
      if (reach === "text") {
        const joined =
          /\w/.test(text.charAt(end)) ||
          /(?<!-)\w$/.test(text.slice(Math.max(0, start - 2), start));
        const { quote, inComment } = surroundingsAt(start);
        if (joined || (origin.syntax === "code" && !quote && !inComment)) continue;
      }
      copies.push({ kind, label, start, end, confidence: "possible" });
      start = Math.max(start, end - STEP);
    }
    return copies;
  }

  /** Where a text that was cut short ends in the start of a value; -1 if it doesn't. */
  findCutCopy(text: string): number {
    for (let start = 0; start + STEP <= text.length; start++) {
      let branch: Branch | undefined = this.#root;
      let at = start;
      for (; branch && at + STEP <= text.length; at += STEP) {
        branch = branch.next.get(text.slice(at, at + STEP));
      }
      if (branch) return start;
    }
    return -1;
  }

  #longestAt(text: string, start: number): (Known & { end: number }) | undefined {
    let longest: (Known & { end: number }) | undefined;
    let branch = this.#root.next.get(text.slice(start, start + STEP));
    for (let at = start + STEP; branch; at += STEP) {
      for (let end = at; branch.ends.size > 0 && end < at + STEP && end <= text.length; end++) {
        const known = branch.ends.get(text.slice(at, end));
        if (known) longest = { ...known, end };
      }
      branch = branch.next.get(text.slice(at, at + STEP));
    }
    return longest;
  }
}

function chooseCopyScope(
  value: string,
  { kind, confidence }: Secret,
  origin: Origin,
): CopyScope | undefined {
  if (confidence === "certain") return "anywhere";
  if (looksLikeCode(value)) return undefined;
  // Words could spell a statement. So that none is hidden quietly, they must be a finding too.
  if (/\s/.test(value)) {
    const isTelling =
      confidence === "likely" || looksRandom(value) || isEnvPassphrase(value, kind, origin);
    return isTelling && origin.hasPath ? "text" : undefined;
  }
  if (looksRandom(value)) return value.length >= 8 ? "anywhere" : "text";
  if (origin.illustrative || kind === "env_value") return undefined;
  const isLong =
    value.length >= 20 && /^[A-Za-z-]+$/.test(value) && kind === "password" && !isMadeUp(value);
  return looksReal(value) || isIrregular(value) || isLong ? "text" : undefined;
}

function isEnvPassphrase(value: string, kind: string, origin: Origin): boolean {
  return origin.envFile && !origin.illustrative && kind !== "env_value" && value.length >= 12;
}

/** A value as it is written in a string, in a URL and in base64. */
function spellValue(written: string): Set<string> {
  const unescaped = written.replace(/\\(\W)|(')'/g, "$1$2");
  const decoded = written.replace(/%([2-7][\dA-F])/gi, (_, hex) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  return new Set(
    [...new Set([written, unescaped, decoded])].flatMap((value) => [
      value,
      JSON.stringify(value).slice(1, -1),
      value.replace(/['\\]/g, "\\$&"),
      ...(/^[ -~]+$/.test(value) ? [encodeURIComponent(value), btoa(value)] : []),
    ]),
  );
}

function newBranch(): Branch {
  return { next: new Map(), ends: new Map() };
}

function hashAt(text: string, at: number): number {
  const hash =
    text.charCodeAt(at) * 29791 +
    text.charCodeAt(at + 1) * 961 +
    text.charCodeAt(at + 3) * 31 +
    text.charCodeAt(at + 5);
  return hash & 0xffff;
}
