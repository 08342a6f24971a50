// All that apps/action takes from the CLI's wiring. It is no part of the published package.
export {
  compareSeverity,
  type Finding,
  InputError,
  messageOf,
  type Report,
  type RunDetail,
  runDetailOf,
  Severity,
  SigningSecret,
  signMessage,
  verifySignature,
} from "@revtrace/core";
export { PRReviewETraceStore } from "@revtrace/etrace-cache";
export { KEY_VARIABLES } from "@revtrace/models";
export { lacksCredentials, SECRET_VARIABLES } from "@revtrace/models/internal";
export { markdownText, plainText, renderReport } from "@revtrace/report";
export { Config } from "@revtrace/engine/internal";
export { type SettingOptions, type ForgeTarget, reviewOnForge } from "./pull-request/index.ts";
export { toFailureReport } from "./report-stop.ts";

export { tidyEnvironment } from "@revtrace/engine/internal";
