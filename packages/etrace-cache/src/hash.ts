import { createHash } from "node:crypto";

/** 132 bits of SHA-256 over the JSON of `parts`: short to index, too long to collide on purpose. */
export function hashParts(...parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("base64url").slice(0, 22);
}
