import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { type FileDescription, isKnownBinary } from "@revtrace/core";
import { isLfsPointer } from "@revtrace/core/internal";

/** Random bytes, as in compressed data, hold five times this share of control characters. */
const MAX_CONTROL_SHARE = 0.02;
const SETTINGS_FILE = /^revtrace(?:-dismissals)?\.ya?ml$/;

/** UTF-16 by its byte order mark, otherwise UTF-8. A byte that doesn't fit becomes U+FFFD. */
export function decode(bytes: Buffer): string {
  return new TextDecoder(declaredEncoding(bytes), { ignoreBOM: true }).decode(bytes);
}

/** For a file that configures Revtrace. Old Windows editors save those as Latin-1, with no mark. */
export function decodeSettings(bytes: Buffer): string {
  const encoding = getBOMEncoding(bytes) ?? (isUtf8(bytes) ? "utf-8" : "latin1");
  return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
}

export function declaredEncoding(bytes: Buffer): "utf-8" | "utf-16le" | "utf-16be" {
  const marked = getBOMEncoding(bytes) ?? "utf-8";
  // A script behind a false mark still runs, and read as UTF-16 it would be gibberish to a model.
  return marked !== "utf-8" && /[ -~]{40}/.test(bytes.toString("latin1")) ? "utf-8" : marked;
}

/** Undefined for a binary. */
export function describeBytes(path: string, bytes: Buffer): FileDescription | undefined {
  if (readLfsPointer(bytes)) return { kind: "lfs" };
  if (isBinary(path, bytes)) return undefined;
  if (isUtf8(bytes)) return { kind: "utf-8" };
  const kind = declaredEncoding(bytes) === "utf-8" ? "unknown-encoding" : "utf-16";
  return { kind, digest: hash("sha256", bytes) };
}

/** A file's text. Null for a binary, and for an LFS pointer, which is not the file. */
export function decodeFile(path: string, bytes: Buffer): string | null {
  if (isBinary(path, bytes) || readLfsPointer(bytes)) return null;
  return SETTINGS_FILE.test(path) ? decodeSettings(bytes) : decode(bytes);
}

/** Unlike in git, a NUL byte alone doesn't make a binary. */
export function isBinary(path: string, bytes: Buffer): boolean {
  if (!bytes.includes(0)) return false;
  const sample = decode(bytes.subarray(0, 65_536));
  let [nuls, controls] = [0, 0];
  for (let index = 0; index < sample.length; index++) {
    const code = sample.charCodeAt(index);
    if (code === 0) nuls++;
    else if (code < 9 || (code > 13 && code < 32 && code !== 27)) controls++;
  }
  // A source file may be padded with any number of NULs. Under a binary's name they count too.
  const isText = isKnownBinary(path)
    ? isUtf8(bytes) && nuls + controls < sample.length * MAX_CONTROL_SHARE
    : controls < (sample.length - nuls) * MAX_CONTROL_SHARE;
  return !isText;
}

/** Git LFS takes no larger file for a pointer. */
const MAX_POINTER_BYTES = 1024;

/** The SHA-256 of the content that these bytes point to, if they are a Git LFS pointer. */
export function readLfsPointer(bytes: Buffer): string | undefined {
  if (bytes.length > MAX_POINTER_BYTES) return undefined;
  const text = bytes.toString();
  const isPointer = text.startsWith("version ") && isLfsPointer(text.trimEnd().split(/\r?\n/));
  return isPointer ? /^oid sha256:(\w+)/m.exec(text)?.[1] : undefined;
}
