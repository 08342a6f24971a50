import { readFileSync, statSync } from "node:fs";
import { errorMessage } from "@revtrace/core/internal";
import { replaceFile } from "@revtrace/files";
import { z } from "zod";
import { isMissing } from "./layout.ts";

export type Warn = (message: string) => void;

type VersionedSchema = z.ZodObject<{ schemaVersion: z.ZodLiteral<number> }>;

/** `problem` names the file and never quotes its text, which may come from anywhere. */
export type StoredFile<T> =
  | { state: "read"; value: T }
  | { state: "absent" | "damaged" | "newer"; value?: undefined; problem: string };

const Versioned = z.object({ schemaVersion: z.number() });

/** Synchronous, because for thousands of small files that is several times faster. */
export function readStored<Schema extends VersionedSchema>(
  file: string,
  schema: Schema,
): StoredFile<z.infer<Schema>> {
  const damaged = (why: string): StoredFile<never> => ({
    state: "damaged",
    problem: `${file} is damaged (${why}).`,
  });

  let json: unknown;
  try {
    // Reading a pipe or a device would never end.
    if (!statSync(file).isFile()) return damaged("not a file");
    json = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    if (isMissing(error)) return { state: "absent", problem: `${file} is missing.` };
    return damaged(error instanceof SyntaxError ? "not JSON" : errorMessage(error));
  }

  const parsed = schema.safeParse(json);
  if (parsed.success) return { state: "read", value: parsed.data };
  const version = Versioned.safeParse(json).data?.schemaVersion ?? 0;
  if (version <= schema.shape.schemaVersion.value) return damaged("fields are missing or wrong");
  return {
    state: "newer",
    problem: `${file} is in format ${version}, from a newer release. Upgrade Revtrace to read it.`,
  };
}

/** Changes when the file does. Undefined if it can't be seen. */
export function stampFile(file: string): string | undefined {
  try {
    const { size, mtimeMs } = statSync(file);
    return `${size}@${mtimeMs}`;
  } catch {
    return undefined;
  }
}

/** Writes to one file land in the order of the calls. */
export async function writeStored(file: string, value: { schemaVersion: number }): Promise<void> {
  // A review shouldn't wait for the disk.
  await replaceFile(file, `${JSON.stringify(value, null, 2)}\n`, { flush: false });
}
