import { isLfsPointer } from "@revtrace/core";

/** Git LFS takes no larger file for a pointer. */
const MAX_POINTER_BYTES = 1024;

/** The SHA-256 of the content that these bytes point to, if they are a Git LFS pointer. */
export function readLfsPointer(bytes: Buffer): string | undefined {
  if (bytes.length > MAX_POINTER_BYTES) return undefined;
  const text = bytes.toString();
  const isPointer = text.startsWith("version ") && isLfsPointer(text.trimEnd().split(/\r?\n/));
  return isPointer ? /^oid sha256:(\w+)/m.exec(text)?.[1] : undefined;
}
