// jsonrepair mends commas, comments, bare words and Python's literals. But it also closes what was
// cut off, skips `...`, and rewrites strings (`\d` becomes `d`). So it is given only a value that
// closes by itself, with a placeholder for each string.
import { isDeepStrictEqual } from "node:util";
import { jsonrepair } from "jsonrepair";
import { readString } from "./loose-string.ts";

/** Stands for a part that has no one meaning. No schema takes it. */
export const UNREADABLE = Symbol("unreadable");

export interface LooseJson {
  source: string;
  /** At every depth, and from unreadable parts too. */
  keys: string[];
  data: unknown;
}

interface Container {
  closer: "}" | "]";
  /** Its first token in the outline. */
  from: number;
  isBroken: boolean;
}

const TOKEN = /\s+|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|[\w+-]+(?:\.\d[\w+-]*)?|\.+|[\s\S]/y;
const SPACE_OR_COMMENT = /^(?:\s|\/[/*])/;
const WORD = /^[\w+-]/;
const COLON = /\s*:/y;
const PLACEHOLDER = "#";

/** Reads the object or array at `start`. Undefined when it never closes. */
export function readLooseJson(text: string, start: number): LooseJson | undefined {
  const held: unknown[] = [];
  const hold = (value: unknown): string => `"${PLACEHOLDER}${held.push(value) - 1}"`;
  const outline: string[] = [];
  const keys: string[] = [];
  const open: Container[] = [];
  let previous = "";

  for (let at = start; at < text.length; ) {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(text)?.[0] ?? "";
    const inside = open.at(-1);
    const mayBeKey = inside?.closer === "}" && previous !== ":";
    const string = readString(text, at, { mayBeKey, closer: inside?.closer });
    at = string?.end ?? at + token.length;
    COLON.lastIndex = at;
    const key = mayBeKey && COLON.test(text) && (string?.value ?? (WORD.test(token) && token));

    if (SPACE_OR_COMMENT.test(token)) {
      outline.push(token.includes("\n") ? "\n" : " ");
      continue;
    }
    if (token === "{" || token === "[") {
      if (inside && mayBeKey) inside.isBroken = true;
      open.push({ closer: token === "{" ? "}" : "]", from: outline.length, isBroken: false });
      outline.push(token);
    } else if (!inside) {
      return undefined;
    } else if (token === inside.closer) {
      open.pop();
      outline.push(token);
      // Only this part is lost, so that one finding's fault costs no other.
      if (inside.isBroken) outline.splice(inside.from, Infinity, hold(UNREADABLE));
      if (open.length === 0) {
        return { source: text.slice(start, at), keys, data: mend(outline.join(""), held) };
      }
    } else if (typeof key === "string") {
      keys.push(key);
      outline.push(hold(key));
    } else if (string ? string.value !== undefined : WORD.test(token)) {
      if (mayBeKey) inside.isBroken = true;
      outline.push(string ? hold(string.value) : token);
    } else if (token === "," && previous !== "[") {
      if (previous !== ",") outline.push(token);
    } else if (inside.closer === "]") {
      outline.push(` ${hold(UNREADABLE)} `);
    } else {
      if (token !== ":") inside.isBroken = true;
      outline.push(token);
    }
    previous = token;
  }
  return undefined;
}

function mend(outline: string, held: readonly unknown[]): unknown {
  const restore = (node: unknown): unknown => {
    if (typeof node === "string") {
      return node.startsWith(PLACEHOLDER) ? held[Number(node.slice(1))] : node;
    }
    if (Array.isArray(node)) return node.map(restore);
    if (typeof node !== "object" || node === null) return node;
    const entries = new Map<unknown, unknown>();
    for (const [placeholder, child] of Object.entries(node)) {
      const [key, value] = [restore(placeholder), restore(child)];
      // `JSON.parse` would keep the last, and so lose a finding that ran into the next one.
      const differs = entries.has(key) && !isDeepStrictEqual(entries.get(key), value);
      entries.set(key, differs ? UNREADABLE : value);
    }
    return Object.fromEntries(entries);
  };
  try {
    return restore(JSON.parse(jsonrepair(outline)));
  } catch {
    return UNREADABLE;
  }
}
