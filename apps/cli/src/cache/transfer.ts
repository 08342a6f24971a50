import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { InputError, messageOf } from "@revtrace/core";
import { renderJson } from "@revtrace/report";
import { decodeText } from "@revtrace/workspace";
import { z } from "zod";
import { type HistoryOptions, printAnswer } from "../history/answer.ts";
import { writeOutput } from "../output.ts";
import { replaceFile } from "../replace-file.ts";
import { counted } from "@revtrace/engine/internal";
import { withCache } from "./manage.ts";

export async function exportCache(
  file: string | undefined,
  options: HistoryOptions,
): Promise<void> {
  const archive = await withCache(options, { create: false }, async ({ store, scope }) => {
    const all = await store.export();
    return {
      ...all,
      etraces: all.etraces.filter(({ etrace }) => etrace.repository === scope),
      results: all.results.filter(({ repository }) => repository === scope),
    };
  });
  if (file === undefined || file === "-") return writeOutput(renderJson(archive));
  try {
    await replaceFile(file, renderJson(archive));
  } catch (error) {
    throw new InputError(`Can't write ${file} (${messageOf(error)}). Name a writable file.`);
  }
  const counts = { etraces: archive.etraces.length, results: archive.results.length };
  await printCounts("Exported", counts, options);
}

export async function importCache(file: string, options: HistoryOptions): Promise<void> {
  const archive = await readArchive(file);
  const counts = await withCache(options, { create: true }, ({ store, scope }) =>
    store.import(movedTo(scope, archive)),
  );
  await printCounts("Imported", counts, options);
}

async function readArchive(file: string): Promise<unknown> {
  if (file === "-" && process.stdin.isTTY) {
    throw new InputError("- reads a pipe, and there is none. Name the export's file.");
  }
  try {
    const bytes = await (file === "-" ? buffer(process.stdin) : readFile(file));
    return JSON.parse(decodeText(bytes).replace(/^\uFEFF/, ""));
  } catch (error) {
    const cause = error instanceof SyntaxError ? "it is not whole JSON" : messageOf(error);
    throw new InputError(`Can't import ${file} (${cause}). Make one with revtrace cache export.`);
  }
}

/** Another clone may go by another name. What is not an archive is left for the store to refuse. */
function movedTo(scope: string, archive: unknown): unknown {
  const Moved = z.looseObject({ repository: z.string().overwrite(() => scope) });
  const MovedArchive = z.looseObject({
    etraces: z.array(z.looseObject({ etrace: Moved })),
    results: z.array(Moved),
  });
  return MovedArchive.safeParse(archive).data ?? archive;
}

function printCounts(
  verb: string,
  { etraces, results }: { etraces: number; results: number },
  options: HistoryOptions,
): Promise<void> {
  const text = `${verb} ${counted(etraces, "e-trace")} and ${counted(results, "result")}.`;
  return printAnswer({ schemaVersion: 1, etraces, results }, options, () => text);
}
