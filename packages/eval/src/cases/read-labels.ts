import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { InputError } from "@revtrace/core";
import { errorMessage, phrase, setting } from "@revtrace/core/internal";
import { decodeText } from "@revtrace/workspace/internal";
import { z } from "zod";
import { Row } from "./labels.ts";
import { refuseIfAny } from "./refuse.ts";

const MAX_BYTES = 20_000_000;

export interface NamedRow extends Row {
  /** Such as `owner/name#12`. */
  name: string;
  /** Its file and line. */
  place: string;
}

export async function readLabels(file: string, cwd: string): Promise<NamedRow[]> {
  const bytes = await buffer(createReadStream(resolve(cwd, file), { end: MAX_BYTES })).catch(
    (error: unknown) => {
      throw new InputError(`Can't read ${file} (${errorMessage(error)}).`, {
        remedy: phrase`Give ${setting.labels} a JSON Lines file.`,
      });
    },
  );
  if (bytes.length > MAX_BYTES) {
    throw new InputError(`${file} is over ${MAX_BYTES / 1e6} MB. Split it into smaller files.`);
  }
  return parseLabels(decodeText(bytes), file);
}

/** @throws InputError that names each bad row by its line. */
export function parseLabels(text: string, source: string): NamedRow[] {
  if (/^\s*(\[|\{\s*[\r\n])/.test(text)) {
    throw new InputError(
      `${source}, line 1: A labels file has one whole JSON object on each line. Convert a list with jq -c '.[]', or indented objects with jq -c.`,
    );
  }
  const rows: NamedRow[] = [];
  const problems: string[] = [];
  const firstLines = new Map<string, number>();
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    // This also drops a byte order mark.
    const json = line.trim();
    if (json === "") continue;
    const place = `${source}, line ${index + 1}`;
    const row = toRow(json);
    if (typeof row === "string") {
      problems.push(`${place}: ${row}`);
      continue;
    }
    const change = [row.repo, row.base, row.head].join(" ").toLowerCase();
    const first = firstLines.get(change);
    if (first) problems.push(`${place}: Line ${first} has the same change. Join their labels.`);
    else firstLines.set(change, index + 1);
    const name = row.pr == null ? `${row.repo}@${row.head.slice(0, 7)}` : `${row.repo}#${row.pr}`;
    rows.push({ ...row, name, place });
  }
  refuseIfAny(problems);
  if (rows.length === 0) throw new InputError(`${source} is empty. Give it one change a line.`);
  return rows;
}

/** The row, or what is wrong with it. */
function toRow(json: string): Row | string {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    return `It is not JSON (${errorMessage(error)}). Write one whole object on each line.`;
  }
  const { data, error } = Row.safeParse(value, {
    error: ({ input }) => (input === undefined ? "It is missing" : undefined),
  });
  if (data) return data;
  return error.issues
    .slice(0, 3)
    .map(({ path, message }) => `${z.core.toDotPath(path) || "The row"}: ${message}.`)
    .join(" ");
}
