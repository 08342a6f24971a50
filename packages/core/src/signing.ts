import { createHmac, timingSafeEqual } from "node:crypto";
import { z } from "zod";

export const SigningSecret = z
  .string()
  .min(32, "It could be guessed; make one with `openssl rand -hex 32`");

/** HMAC-SHA-256, in hex. Start `message` with its purpose, since one secret signs several kinds. */
export function signMessage(message: string | Uint8Array, secret: string): string {
  return createHmac("sha256", secret).update(message).digest("hex");
}

export function verifySignature(
  message: string | Uint8Array,
  signature: string,
  secret: string,
): boolean {
  const [given, expected] = [Buffer.from(signature), Buffer.from(signMessage(message, secret))];
  return given.length === expected.length && timingSafeEqual(given, expected);
}
