import { join } from "node:path";
import { type CacheArchive, type ETrace, PRReviewETraceStore } from "@revtrace/etrace-cache";
import { git, HISTORIES, HISTORY_NAMES } from "../histories.ts";

/** About what fits in one unit of the pipeline. */
const MAX_DIFF_LENGTH = 30_000;
const HELD_OUT_EVERY = 10;
const WORD = /[A-Za-z_]{3,}/g;

export interface Corpus {
  /** An archive with nothing in it. */
  empty: CacheArchive;
  stored: ETrace[];
  /** Real changes of which no copy is ever stored. */
  heldOut: ETrace[];
}

/** Every commit of the histories that is no merge and fits in a unit. */
export async function readCorpus(folder: string): Promise<Corpus> {
  const store = new PRReviewETraceStore();
  for (const name of HISTORY_NAMES) {
    const format = ["--format=%x00%x00%s", "--patch", "--no-merges", "--no-color", "--no-ext-diff"];
    for (const commit of git(join(folder, name), "log", ...format, HISTORIES[name]).split("\0\0")) {
      const start = commit.indexOf("\ndiff --git ");
      if (start < 0 || commit.length > MAX_DIFF_LENGTH) continue;
      await store.store({
        title: commit.slice(0, start).trim(),
        prSignature: `${commit.slice(start + 1).trimEnd()}\n`,
        review: { summary: "Fine.", findings: [] },
      });
    }
  }
  const archive = await store.export();
  const all = archive.etraces.map(({ etrace }) => etrace);
  return {
    empty: { ...archive, etraces: [] },
    stored: all.filter((_, index) => index % HELD_OUT_EVERY !== 0),
    heldOut: all.filter((_, index) => index % HELD_OUT_EVERY === 0),
  };
}

/**
 * The change as it might be in the `copy`th service of a monorepo: in that service's folder, with a
 * quarter of the words, always the same ones there, in that service's own spelling.
 */
export function createVariant(original: ETrace, copy: number): ETrace {
  if (copy === 0) return original;
  const suffix = copy.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[Number(digit)] ?? "");
  const respell = (text: string): string =>
    text.replace(WORD, (word) => (hashText(`${suffix} ${word}`) % 4 === 0 ? word + suffix : word));
  const files = original.files.map((file) => ({
    ...file,
    path: `service-${suffix}/${file.path}`,
    digest: `${copy}-${file.digest}`,
    hunks: file.hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.map(respell) })),
  }));
  return { ...original, title: respell(original.title), files };
}

function hashText(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x5bd1e995);
  return hash >>> 24;
}
