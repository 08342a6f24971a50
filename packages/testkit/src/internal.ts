export { createLockfileTwins, LOCKFILES, type LockedPackage } from "./lockfiles.ts";
export { createTwins, type Twin, type TwinKind } from "./twins.ts";
