export { type Lock, tryLock } from "./lock.ts";
export { type OpenFindings, openFindingsAt } from "./open-findings.ts";
