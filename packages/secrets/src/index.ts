export { isMasked, type MaskableHunk, maskHunk } from "./hunk.ts";
export type { Confidence, Secret, SecretOptions } from "./secret.ts";
export { findSecrets, maskSecrets } from "./secrets.ts";
