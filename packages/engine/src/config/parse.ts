import { InputError, type Phrase } from "@revtrace/core";
import { errorMessage, phrase } from "@revtrace/core/internal";
import { type Document, isMap, LineCounter, parseDocument } from "yaml";
import { findOffset, findSyntaxFault, formatKey } from "../yaml-faults.ts";
import type { Layer } from "./merge.ts";
import { listProblems, unknownStages } from "./problems.ts";
import { Config } from "./schema.ts";

export const MAX_CONFIG_CHARS = 100_000;
const PROBLEMS_SHOWN = 5;

/** @throws InputError that names the file, and the line and key of each problem. */
export function parseConfig(text: string, name: string): Config {
  return Config.parse(parseLayer(text, name));
}

/** Only the keys that the text sets, so that a default never overrules a shared config. */
export function parseLayer(text: string, name: string): Layer {
  if (text.length > MAX_CONFIG_CHARS) {
    throw new InputError(
      `${name} is over ${MAX_CONFIG_CHARS} characters. Move long rules to REVIEW.md.`,
    );
  }
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"), {
    lineCounter,
    prettyErrors: false,
    stringKeys: true,
  });
  const describePlace = (offset: number): string =>
    `${name}, line ${lineCounter.linePos(offset).line}`;
  // Text pasted from a web page has these, and the errors that they cause make no sense on sight.
  const pasted = text.includes("\u00A0")
    ? ["The file holds no-break spaces; retype them as plain ones."]
    : [];
  const refusal = (lines: Phrase[]): InputError =>
    new InputError([...lines, ...pasted].flatMap((line) => ["\n", line]).slice(1));
  const fault = findSyntaxFault(document);
  if (fault) throw refusal([`${describePlace(fault.offset)}: ${fault.message}`]);

  const written = settingsIn(document, name);
  const { data, error } = Config.safeParse(written, { reportInput: true });
  const problems = error?.issues.flatMap(listProblems) ?? [];
  // A stage may be named after a lens of a shared config, which is not read yet.
  if (data && !data.extends) problems.push(...unknownStages(data));
  if (data && problems.length === 0) {
    return Object.fromEntries(Object.entries(data).filter(([key]) => key in Object(written)));
  }
  const lines = problems.slice(0, PROBLEMS_SHOWN).map(({ path, message }) => {
    const key = path.length === 0 ? "" : `, ${formatKey(path)}`;
    return phrase`${describePlace(findOffset(document, path))}${key}: ${message}`;
  });
  const hidden = problems.length - lines.length;
  throw refusal(hidden > 0 ? [...lines, `And ${hidden} more.`] : lines);
}

/** A key with nothing after it, as when its list is commented out, is not set. */
function settingsIn(document: Document, name: string): unknown {
  try {
    const value = document.toJS() ?? {};
    if (!isMap(document.contents)) return value;
    return Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null));
  } catch (error) {
    throw new InputError(`${name}: ${errorMessage(error)}. Use fewer aliases.`);
  }
}
