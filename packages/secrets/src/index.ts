export { type MaskableHunk, maskHunk, SecretMasker } from "./masker.ts";
export type { Confidence, Secret, SecretOptions } from "./secret.ts";
export { findSecrets, isMasked, maskSecrets } from "./secrets.ts";
