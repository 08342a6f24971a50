import { createHash } from "node:crypto";
import { FileDiff, type Hunk, InputError, parseDiff } from "@revtrace/core";
import { z } from "zod";
import { hashParts } from "./hash.ts";
import { createMask, joinHunkLines, listFileSecrets, type Mask, maskHeading } from "./masking.ts";

const SignedHunk = z.object({
  section: z.string(),
  /**
   * Each is `+`, `-` or a space, then the masked text. No line holds a line feed, so what the text
   * doesn't show (its line end, a hash in place of its secret) follows one and can't be forged.
   */
  lines: z.array(z.string()),
});
type SignedHunk = z.infer<typeof SignedHunk>;

/** One file's patch without its line numbers. It holds no secret, yet differs when one does. */
export const FileSignature = z.object({
  ...FileDiff.omit({ additions: true, deletions: true, hunks: true }).shape,
  /** Equal for two patches only when nothing but their line numbers differs. */
  digest: z.string(),
  hunks: z.array(SignedHunk),
});
export type FileSignature = z.infer<typeof FileSignature>;

/** A unified diff, with or without prose around it, or the signatures of its files. */
export type PRSignature = string | readonly FileSignature[];

const MARKERS = { added: "+", deleted: "-", context: " " } as const;
const ENDINGS = { crlf: "\nends in CRLF", none: "\nhas no line end" } as const;
const LINES_AT_ONCE = 10_000;
const SECRET_NOTE = "\nsecret ";
/** The parser's warnings about a hunk whose every line it still read. */
const MISCOUNTED = /(?:It was read as it stands|its lines were numbered from 1)\.$/;
/** Stands for the part of a damaged diff that could not be read, which may hold anything. */
const UNREAD: FileDiff = {
  path: "(text that could not be read as a diff)",
  previousPath: null,
  change: "modified",
  oldMode: null,
  newMode: null,
  binary: true,
  additions: 0,
  deletions: 0,
  hunks: [],
};

/** Give it the file as parsed, before any masking. */
export function signatureOf(file: FileDiff): FileSignature {
  return sign(file, createCodeMask(listFileSecrets(file)));
}

/** A password that is a plain word, such as `postgres`, names other things in code too. */
function createCodeMask(secrets: readonly string[]): Mask {
  return createMask(secrets.filter((secret) => /[^a-z]/.test(secret)));
}

/** The `digest` of the file's signature, at a fraction of the cost. */
export function patchDigestOf(file: FileDiff): string {
  // The JSON of [header, [[section, [[kind, text, ending], …]], …]], without holding all of it.
  const digest = createHash("sha256").update(`[${JSON.stringify(toSignatureHeader(file))},[`);
  for (const [at, { section, lines }] of file.hunks.entries()) {
    digest.update(`${at > 0 ? "," : ""}[${JSON.stringify(section)},[`);
    for (let from = 0; from < lines.length; from += LINES_AT_ONCE) {
      const rows = lines
        .slice(from, from + LINES_AT_ONCE)
        .map(({ kind, text, ending }) => [kind, text, ending]);
      digest.update((from > 0 ? "," : "") + JSON.stringify(rows).slice(1, -1));
    }
    digest.update("]]");
  }
  return digest.update("]]").digest("hex");
}

function toSignatureHeader(file: FileDiff): Omit<FileSignature, "digest" | "hunks"> {
  const { path, previousPath, change, oldMode, newMode, binary } = file;
  return { path, previousPath, change, oldMode, newMode, binary };
}

function sign(file: FileDiff, mask: Mask): FileSignature {
  return {
    ...toSignatureHeader(file),
    hunks: file.hunks.map((hunk) => signHunk(hunk, (text) => mask(text, file.path))),
    digest: patchDigestOf(file),
  };
}

function signHunk(hunk: Hunk, mask: Mask): SignedHunk {
  const masked = mask(joinHunkLines(hunk)).split("\n");
  return {
    section: signText(hunk.section, mask(maskHeading(hunk.section))),
    lines: hunk.lines.map(
      ({ kind, text, ending }, index) =>
        MARKERS[kind] + signText(text, masked[index] ?? "") + (ending ? ENDINGS[ending] : ""),
    ),
  };
}

function signText(raw: string, masked: string): string {
  return raw === masked ? raw : masked + SECRET_NOTE + hashParts(raw);
}

/** The masked text of a signed line, with its marker. */
export function readLineText(line: string): string {
  return line.split("\n", 1)[0] ?? "";
}

/** A signed line for people and models: its notes in brackets, and no secret's hash. */
export function describeLine(line: string): string {
  const [text = "", ...notes] = line.replace(/\nsecret .*/, "").split("\n");
  return text + notes.map((note) => ` (${note})`).join("");
}

/**
 * The change's files in order of path, so that their order in the diff doesn't count, and the
 * secrets that were masked in them. Signatures no longer show theirs.
 */
export function readChange(change: PRSignature): { files: FileSignature[]; secrets: string[] } {
  if (Array.isArray(change)) return { files: inOrder(change), secrets: [] };
  if (typeof change !== "string") {
    throw new InputError("`prSignature` must be a unified diff, or the signatures of its files.");
  }
  const { files, warnings } = parseDiff(change);
  if (!warnings.every((warning) => MISCOUNTED.test(warning))) files.push(UNREAD);
  const secrets = files.flatMap(listFileSecrets);
  const mask = createCodeMask(secrets);
  return { files: inOrder(files.map((file) => sign(file, mask))), secrets };
}

function inOrder(files: readonly FileSignature[]): FileSignature[] {
  return files.toSorted((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
}
