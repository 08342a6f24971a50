import { Dismissal, InputError } from "@revtrace/core";
import { type Document, isNode, isSeq, LineCounter, parseDocument, visit, YAMLSeq } from "yaml";
import { z } from "zod";
import { findOffset, findSyntaxFault, formatKey } from "../yaml-faults.ts";

export const MAX_FILE_CHARS = 1_000_000;
const MERGE_CONFLICT = /(?<=^|\n)(<{7}|={7}|>{7})( |\n|$)/;

const { shape } = Dismissal;
const Entry = z.strictObject({
  id: z.string().min(1),
  reason: z.string().trim().min(1),
  title: shape.title,
  path: z.string().min(1),
  line: z.string().regex(/^\d{1,9}$/),
  side: shape.side,
  severity: shape.severity,
  category: shape.category,
  pattern: shape.pattern,
  code: z.string(),
  site: shape.site,
});

const Contents = z.strictObject({
  version: z.literal("1"),
  // A key with nothing after it.
  dismissals: z.preprocess((list) => (list === "" ? [] : list), z.array(Entry)).default([]),
});

const NEW_FILE = `# Findings that this team has dismissed. Add one with \`revtrace dismiss ID --reason TEXT\`.
# Edit a reason or delete an entry as you like.

version: 1
`;

/** The file's text, with its comments, order and line ends kept through each edit. */
export class DismissalsText {
  readonly dismissals: Dismissal[];
  readonly #document: Document;
  readonly #original: string;

  /** @throws InputError that names the file, and the line and key at fault. */
  constructor(text: string, name: string) {
    if (text.length > MAX_FILE_CHARS) {
      throw new InputError(`${name} is over ${MAX_FILE_CHARS} characters. Delete old entries.`);
    }
    const given = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    const plain = /^[ \t]*[^\s#]/m.test(given)
      ? given
      : `${given.replace(/[^\n]$/, "$&\n")}${NEW_FILE}`;
    const lineCounter = new LineCounter();
    // Every value is text, so that an id such as 12e456789012 is never taken for a number.
    const document = parseDocument(plain, {
      schema: "failsafe",
      lineCounter,
      prettyErrors: false,
      logLevel: "error",
    });
    const refusal = (offset: number, message: string, key = ""): InputError =>
      new InputError(
        `${name}, line ${lineCounter.linePos(offset).line}${key && `, ${key}`}: ${message}`,
      );

    const conflict = plain.search(MERGE_CONFLICT);
    if (conflict >= 0) {
      throw refusal(conflict, "A merge conflict is unresolved. Keep both sides' entries whole.");
    }
    const fault = findSyntaxFault(document) ?? aliasIn(document);
    if (fault) throw refusal(fault.offset, fault.message);
    const { data, error } = Contents.safeParse(document.toJS(), { reportInput: true });
    if (!data) {
      const { path, message } = describeIssue(error.issues[0] as z.core.$ZodIssue);
      throw refusal(findOffset(document, path), message, formatKey(path));
    }
    this.dismissals = data.dismissals.map(({ code, line, ...entry }) =>
      Dismissal.parse({ ...entry, line: Number(line), evidence: code }),
    );
    this.#document = document;
    this.#original = text;
  }

  /** Beside the others of its file, so that two branches seldom add at the same place. */
  add(dismissal: Dismissal): void {
    const { id, reason, title, path, line, side, severity, category, pattern, site } = dismissal;
    const entry = {
      id,
      reason,
      title,
      path,
      line: String(line),
      side,
      severity,
      category,
      pattern,
    };
    // The comment above a list is about its first entry, which therefore stays first.
    const at = Math.max(1, this.dismissals.findLastIndex((other) => other.path <= path) + 1);
    const list = this.#list();
    list.items.splice(
      at,
      0,
      this.#document.createNode({ ...entry, code: dismissal.evidence, site }),
    );
    list.flow = false;
    this.dismissals.splice(at, 0, dismissal);
  }

  update(dismissal: Dismissal, changes: Pick<Dismissal, "reason" | "severity">): void {
    const at = this.dismissals.indexOf(dismissal);
    for (const [key, value] of Object.entries(changes)) this.#list().setIn([at, key], value);
    Object.assign(dismissal, changes);
  }

  remove(dismissal: Dismissal): void {
    const at = this.dismissals.indexOf(dismissal);
    this.#list().delete(at);
    this.dismissals.splice(at, 1);
  }

  toString(): string {
    const indentSeq = !/^- /m.test(this.#original);
    const text = this.#document.toString({ lineWidth: 0, indentSeq });
    const mark = this.#original.startsWith("\uFEFF") ? "\uFEFF" : "";
    return mark + (this.#original.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
  }

  #list(): YAMLSeq {
    const list = this.#document.get("dismissals", true);
    if (isSeq(list)) return list;
    this.#document.set(
      "dismissals",
      Object.assign(new YAMLSeq(), isNode(list) && { commentBefore: list.comment }),
    );
    return this.#list();
  }
}

/** Removing one entry would break another that refers to it. */
function aliasIn(document: Document): { offset: number; message: string } | undefined {
  let offset: number | undefined;
  visit(document, {
    Alias(_, { range }) {
      offset ??= range?.[0] ?? 0;
    },
  });
  return offset === undefined
    ? undefined
    : { offset, message: "Write the value out, not an alias." };
}

function describeIssue(issue: z.core.$ZodIssue): { path: PropertyKey[]; message: string } {
  const { path, input } = issue;
  const said = (message: string): ReturnType<typeof describeIssue> => ({ path, message });
  if (issue.code === "unrecognized_keys") {
    return {
      path: [...path, issue.keys[0] ?? ""],
      message: "Unknown key. Put a note in a # comment.",
    };
  }
  if (path[0] === "version") {
    return said(
      Number(input) > 1 ? "A later release wrote this file. Upgrade Revtrace." : "Give version: 1.",
    );
  }
  if (input === undefined || input === "") return said("It is missing.");
  if (issue.code === "invalid_value") return said(`Choose from ${issue.values.join(", ")}.`);
  if (issue.code === "invalid_type" && issue.expected === "string")
    return said("Give text, in quotes.");
  return said("This is not what revtrace dismiss writes. Restore it from git, or delete it.");
}
