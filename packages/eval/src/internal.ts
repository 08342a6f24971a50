// What Revtrace's own packages and apps need. It may change in any release.
export { readSuite } from "./cases/suite.ts";
