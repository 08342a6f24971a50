import type { Diagnostic, DiffLine, FileDiff, Hunk } from "@revtrace/core";
import { findSecrets, maskSecrets, type Secret } from "@revtrace/secrets";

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

/** Git heads a hunk with an earlier line, and one from inside a key is no secret by its looks. */
const LINE_OF_A_KEY = /^(?:[A-Za-z\d+/]{40}|[A-Za-z\d+/]{16,}=*$|[A-Za-z\d+/]+=+$)/;

export function maskChange(files: readonly FileDiff[]): MaskedChange {
  const scans = files.map(scanFile);
  const alreadyThere = new Set(scans.flatMap(({ before }) => before.map(({ value }) => value)));
  const leaks = scans.flatMap(({ masked, after }) =>
    after
      .filter(({ secret, value }) => secret.confidence !== "possible" && !alreadyThere.has(value))
      .flatMap((found) => leakOf(found, masked.path)),
  );
  return { files: scans.map(({ masked }) => masked), leaks };
}

function scanFile(file: FileDiff): {
  masked: FileDiff;
  before: SecretInHunk[];
  after: SecretInHunk[];
} {
  const { path } = file;
  const before = file.hunks.map((hunk) => scanSide(hunk, "added", path));
  const after = file.hunks.map((hunk) => scanSide(hunk, "deleted", path));
  const maskedLines = new Map([...before, ...after].flatMap((side) => side.masked));
  const hunks = file.hunks.map((hunk) => ({
    ...hunk,
    section: LINE_OF_A_KEY.test(hunk.section) ? "" : maskSecrets(hunk.section, { path }),
    lines:
      maskedLines.size > 0 ? hunk.lines.map((line) => maskedLines.get(line) ?? line) : hunk.lines,
  }));
  const untouched =
    maskedLines.size === 0 && hunks.every(({ section }, at) => section === file.hunks[at]?.section);
  return {
    masked: untouched ? file : { ...file, hunks },
    before: before.flatMap((side) => side.secrets),
    after: after.flatMap((side) => side.secrets),
  };
}

/** Scans one side of a hunk as a whole, since a private key spans lines. */
function scanSide(
  hunk: Hunk,
  without: DiffLine["kind"],
  path: string,
): { secrets: SecretInHunk[]; masked: [DiffLine, DiffLine][] } {
  const lines = hunk.lines.filter((line) => line.kind !== without);
  const text = lines.map((line) => line.text).join("\n");
  const found = findSecrets(text, { path });
  if (found.length === 0) return { secrets: [], masked: [] };

  const maskedTexts = maskSecrets(text, { path }).split("\n");
  const masked = lines.flatMap((line, index): [DiffLine, DiffLine][] => {
    const maskedText = maskedTexts[index] ?? "";
    return maskedText === line.text ? [] : [[line, { ...line, text: maskedText }]];
  });

  let lineIndex = 0;
  let scanned = 0;
  const lineAt = (offset: number): number => {
    for (; scanned < offset; scanned++) if (text[scanned] === "\n") lineIndex++;
    return lineIndex;
  };
  const secrets = found.map((secret) => ({
    secret,
    value: text.slice(secret.start, secret.end),
    lines: lines.slice(lineAt(secret.start), lineAt(secret.end - 1) + 1),
  }));
  return { secrets, masked };
}

function leakOf({ secret, lines }: SecretInHunk, path: string): Diagnostic[] {
  const line = lines.find(({ kind }) => kind === "added")?.newLine;
  if (line == null) return [];
  return [
    {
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
    },
  ];
}
