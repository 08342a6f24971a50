import { constants, existsSync } from "node:fs";
import { copyFile, readFile, stat } from "node:fs/promises";
import { InputError } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import type { Cli } from "../io.ts";
import { writeOutputFile } from "../output-file.ts";
import { say } from "../stderr.ts";

/** The same command is run again to go on, and must not cost a team the rows that it has edited. */
export async function saveLabels(cli: Cli, file: string, text: string): Promise<void> {
  try {
    const isFile = (await stat(file).catch(() => undefined))?.isFile();
    if (text === "") {
      say(cli, `No bug was confirmed, so there are no labels to save in ${file}.`);
      if (isFile) return;
    }
    const old = isFile ? await readFile(file, "utf8") : "";
    const rows = new Set(["", ...text.split("\n")]);
    if (old.split("\n").some((row) => !rows.has(row))) {
      let copy = `${file}.old`;
      for (let number = 2; existsSync(copy); number++) copy = `${file}.old${number}`;
      await copyFile(file, copy, constants.COPYFILE_EXCL);
      say(cli, `${file} had other rows, so it was kept as ${copy}.`);
    }
    await writeOutputFile(file, text);
  } catch (error) {
    throw new InputError(
      `Can't write ${file} (${errorMessage(error)}). Run again with a writable file for --save, which costs nothing more.`,
    );
  }
}
