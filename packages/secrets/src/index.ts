export { type MaskableHunk, maskHunk, SecretMasker } from "./masker.ts";
export { isEnvFile } from "./origin.ts";
export type { Confidence, Secret, SecretOptions } from "./secret.ts";
export { findSecrets, isMasked, maskSecrets } from "./secrets.ts";
export { findSuspects } from "./suspects.ts";
