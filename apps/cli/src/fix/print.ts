import { isUtf8 } from "node:buffer";
import type { FixReport } from "@revtrace/core";
import { renderJson } from "@revtrace/report";
import { renderFixReport, renderPatch } from "@revtrace/report/internal";
import { findSecrets } from "@revtrace/secrets";
import { decodeText } from "@revtrace/workspace";
import { takesColor, writeOutput } from "../output.ts";
import { warn, writeStderr } from "../stderr.ts";
import type { FixFlags } from "./flags.ts";

/** What `fix.json` holds. The patch is left out, since its lines are not masked. */
export type StoredFix = FixReport & { reviewId: string; applied: boolean };

export async function printFix(
  fix: StoredFix,
  patch: Buffer,
  { format, output }: FixFlags,
): Promise<void> {
  const text = decodeText(patch);
  if (findSecrets(text).some(({ confidence }) => confidence !== "possible")) {
    warn(
      "The patch shows a credential from your files, since it could not apply otherwise. Keep it out of logs.",
    );
  }
  if (format === "json") {
    const patchEncoding = isUtf8(patch) ? "utf8" : "base64";
    return writeOutput(
      renderJson({ ...fix, patch: patch.toString(patchEncoding), patchEncoding }),
      output,
    );
  }
  const screen = { color: takesColor(process.stderr), width: process.stderr.columns };
  try {
    const forTheEye = output === undefined && process.stdout.isTTY;
    await writeOutput(forTheEye ? Buffer.from(renderPatch(text)) : patch, output);
  } finally {
    writeStderr(`\n${renderFixReport(fix, format === "markdown" ? format : "terminal", screen)}`);
  }
}
