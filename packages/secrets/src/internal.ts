export { isEnvFile } from "./origin.ts";
export { findSuspects } from "./suspects.ts";
