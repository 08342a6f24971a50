import type { Diagnostic, DiffLine, FileDiff, Hunk } from "@revtrace/core";
import { findSecrets, type Secret, SecretMasker } from "@revtrace/secrets";

export interface MaskedChange {
  /** A file with no secret is the very object that came in. */
  files: FileDiff[];
  /** The credentials that the change adds, less those that it only moves. */
  leaks: Diagnostic[];
}

interface SecretInHunk {
  secret: Secret;
  value: string;
  lines: DiffLine[];
}

type FileScan = { masked: FileDiff; before: SecretInHunk[]; after: SecretInHunk[] };

/** A copy is masked only if `masker` has learnt its value by then. */
export function maskChange(files: readonly FileDiff[], masker = new SecretMasker()): MaskedChange {
  const scans = files.map((file) => scanFile(file, masker));
  const alreadyThere = new Set(scans.flatMap(({ before }) => before.map(({ value }) => value)));
  const leaks = scans.flatMap(({ masked, after }) =>
    after
      .filter(({ secret, value }) => secret.confidence !== "possible" && !alreadyThere.has(value))
      .flatMap((found) => toLeakDiagnostic(found, masked.path)),
  );
  return { files: scans.map(({ masked }) => masked), leaks };
}

function scanFile(file: FileDiff, masker: SecretMasker): FileScan {
  const { path } = file;
  const hunks = file.hunks.map((hunk) => masker.maskHunk(hunk, { path }));
  const withSecrets = file.hunks.filter((hunk, at) => hunk !== hunks[at]);
  return {
    masked: withSecrets.length === 0 ? file : { ...file, hunks },
    before: withSecrets.flatMap((hunk) => secretsOnSide(hunk, "added", path)),
    after: withSecrets.flatMap((hunk) => secretsOnSide(hunk, "deleted", path)),
  };
}

function secretsOnSide(hunk: Hunk, without: DiffLine["kind"], path: string): SecretInHunk[] {
  const lines = hunk.lines.filter((line) => line.kind !== without);
  const text = lines.map((line) => line.text).join("\n");
  let lineIndex = 0;
  let scanned = 0;
  const lineAt = (offset: number): number => {
    for (; scanned < offset; scanned++) if (text[scanned] === "\n") lineIndex++;
    return lineIndex;
  };
  return findSecrets(text, { path }).map((secret) => ({
    secret,
    value: text.slice(secret.start, secret.end),
    lines: lines.slice(lineAt(secret.start), lineAt(secret.end - 1) + 1),
  }));
}

function toLeakDiagnostic({ secret, lines }: SecretInHunk, path: string): Diagnostic | [] {
  const line = lines.find(({ kind }) => kind === "added")?.newLine;
  if (line == null) return [];
  return {
    path,
    line,
    endLine: line,
    side: "new",
    severity: secret.confidence === "certain" ? "critical" : "high",
    category: "security",
    title: `Credential in the source: ${secret.label}`,
    explanation:
      "Anyone who can read the repository or its history can use this credential. Revoke it, and read the new one from the environment or a secret store.",
    suggestion: null,
    pattern: "hardcoded_secret",
  };
}
