import { hash } from "node:crypto";

export function hashJson(value: unknown): string {
  return hash("sha256", JSON.stringify(value));
}
