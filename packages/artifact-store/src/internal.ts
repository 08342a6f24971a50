export {
  FIX_REPORT_FILE,
  FIXES_FOLDER,
  OPEN_REQUESTS_FILE,
  REQUESTS_FOLDER,
  waitsForAgent,
} from "./layout.ts";
export { NoSuchRunError } from "./locate.ts";
export { type Lock, tryLock } from "./lock.ts";
export { type BranchPosition, type OpenFindings, openFindingsAt } from "./open-findings.ts";
