// What Revtrace's own packages and apps need. It may change in any release.
export { readLabels } from "./cases/read-labels.ts";
export { readSuite } from "./cases/suite.ts";
