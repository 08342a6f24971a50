import type { Figures, ScenarioName } from "./scenarios.ts";

interface Target {
  scenario: ScenarioName;
  figure: keyof Figures;
  what: string;
  atMost: number;
  /** The limit is a multiple of open-code-review's figure. */
  relative?: true;
}

export const TARGETS: Target[] = [
  { scenario: "finding", figure: "roundTrips", what: "round trips", atMost: 2 },
  { scenario: "finding", figure: "inputTokens", what: "input tokens", atMost: 0.5, relative: true },
  { scenario: "clean", figure: "roundTrips", what: "round trips", atMost: 1 },
  { scenario: "clean", figure: "inputTokens", what: "input tokens", atMost: 1, relative: true },
  { scenario: "again", figure: "calls", what: "calls", atMost: 0 },
  { scenario: "finding", figure: "wallMs", what: "wall time", atMost: 0.6, relative: true },
  { scenario: "clean", figure: "ownMs", what: "own time", atMost: 2.5, relative: true },
  { scenario: "finding", figure: "ownMs", what: "own time", atMost: 2.5, relative: true },
];
