import { createHash } from "node:crypto";
import { FileDiff, type Hunk, InputError, parseDiff } from "@revtrace/core";
import { maskSecrets } from "@revtrace/secrets";
import { z } from "zod";
import { hashOf } from "./hash.ts";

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
const SECRET_NOTE = "\nsecret ";

/** Give it the file as parsed, before any masking. */
export function signatureOf(file: FileDiff): FileSignature {
  const { path, previousPath, change, oldMode, newMode, binary } = file;
  const hunks = file.hunks.map((hunk) => signHunk(hunk, path));
  const patch = { path, previousPath, change, oldMode, newMode, binary, hunks };
  return { ...patch, digest: createHash("sha256").update(JSON.stringify(patch)).digest("hex") };
}

function signHunk({ section, lines }: Hunk, path: string): SignedHunk {
  // Masked as one text, since a private key spans lines.
  const masked = maskSecrets(lines.map((line) => line.text).join("\n"), { path }).split("\n");
  return {
    section: signText(section, maskSecrets(section, { path })),
    lines: lines.map(
      ({ kind, text, ending }, index) =>
        MARKERS[kind] + signText(text, masked[index] ?? "") + (ending ? ENDINGS[ending] : ""),
    ),
  };
}

function signText(raw: string, masked: string): string {
  return raw === masked ? raw : masked + SECRET_NOTE + hashOf(raw);
}

/** The masked text of a signed line, with its marker. */
export function textOf(line: string): string {
  return line.split("\n", 1)[0] ?? "";
}

/** A signed line for people and models: its notes in brackets, and no secret's hash. */
export function describeLine(line: string): string {
  const [text = "", ...notes] = line.replace(/\nsecret .*/, "").split("\n");
  return text + notes.map((note) => ` (${note})`).join("");
}

/** The change's files in order of path, so that their order in the diff doesn't count. */
export function filesOf(change: PRSignature): FileSignature[] {
  if (typeof change !== "string" && !Array.isArray(change)) {
    throw new InputError("`prSignature` must be a unified diff, or the signatures of its files.");
  }
  const files: readonly FileSignature[] =
    typeof change === "string" ? parseDiff(change).files.map(signatureOf) : change;
  return files.toSorted((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
}
