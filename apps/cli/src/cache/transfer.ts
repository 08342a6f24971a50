import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { InputError } from "@revtrace/core";
import { errorMessage, formatCount } from "@revtrace/core/internal";
import { renderJson } from "@revtrace/report";
import { decodeText } from "@revtrace/workspace/internal";
import { openEngine } from "../engine.ts";
import { type HistoryFlags, printAnswer } from "../history/answer.ts";
import type { Cli } from "../io.ts";
import { writeOutput } from "../output.ts";
import { writeOutputFile } from "../output-file.ts";

export async function exportCache(
  cli: Cli,
  file: string | undefined,
  flags: HistoryFlags,
): Promise<void> {
  const archive = await openEngine(cli, flags).cache.export();
  if (file === undefined || file === "-") return writeOutput(cli, renderJson(archive));
  try {
    await writeOutputFile(resolve(cli.cwd, file), renderJson(archive));
  } catch (error) {
    throw new InputError(`Can't write ${file} (${errorMessage(error)}). Name a writable file.`);
  }
  const counts = { etraces: archive.etraces.length, results: archive.results.length };
  await printCounts(cli, "Exported", counts, flags);
}

export async function importCache(cli: Cli, file: string, flags: HistoryFlags): Promise<void> {
  const counts = await openEngine(cli, flags).cache.import(await readArchive(cli, file));
  await printCounts(cli, "Imported", counts, flags);
}

async function readArchive({ cwd, openStdin }: Cli, file: string): Promise<unknown> {
  if (file === "-" && openStdin().isTTY) {
    throw new InputError("- reads a pipe, and there is none. Name the export's file.");
  }
  try {
    const bytes = await (file === "-" ? buffer(openStdin()) : readFile(resolve(cwd, file)));
    return JSON.parse(decodeText(bytes).replace(/^\uFEFF/, ""));
  } catch (error) {
    const cause = error instanceof SyntaxError ? "it is not whole JSON" : errorMessage(error);
    throw new InputError(`Can't import ${file} (${cause}). Make one with revtrace cache export.`);
  }
}

function printCounts(
  cli: Cli,
  verb: string,
  { etraces, results }: { etraces: number; results: number },
  flags: HistoryFlags,
): Promise<void> {
  const text = `${verb} ${formatCount(etraces, "e-trace")} and ${formatCount(results, "result")}.`;
  return printAnswer(cli, { schemaVersion: 1, etraces, results }, flags, () => text);
}
