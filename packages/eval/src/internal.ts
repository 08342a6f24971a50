// What Revtrace's own packages and apps need. It may change in any release.

export { MinedHistory } from "./backtest/mine/candidate.ts";
export { mineHistory } from "./backtest/mine/mine.ts";
export { readLabels } from "./cases/read-labels.ts";
export { readSuite } from "./cases/suite.ts";
