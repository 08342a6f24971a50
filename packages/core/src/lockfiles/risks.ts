import type { Defect } from "../finding.ts";
import type { Source } from "./source.ts";

export type Risk = Pick<Defect, "severity" | "pattern" | "title" | "explanation">;

const REGENERATE = "Unless that is intended, restore the lockfile and generate it again.";

/** `isUsual`: the new host is the public registry, or one that the lockfile already uses. */
export function hostChanged(origin: string, isUsual: boolean): Risk {
  return {
    severity: isUsual ? "medium" : "high",
    pattern: "dependency_host_changed",
    title: `A dependency is now downloaded from ${origin}`,
    explanation:
      "It came from elsewhere before. Whoever publishes there now decides what code is installed " +
      `under this name. ${REGENERATE}`,
  };
}

export function unusualSource({ kind, origin }: Source): Risk {
  const danger =
    kind === "http"
      ? "Plain HTTP lets anyone on the network path see the download, and swap one that has no checksum."
      : "That is not the public registry, and no unchanged line nearby uses it. Every install will trust it.";
  return {
    severity: kind === "http" ? "high" : "medium",
    pattern: "dependency_unusual_source",
    title: `A new dependency is downloaded from ${origin}`,
    explanation: `${danger} ${REGENERATE}`,
  };
}

export const SUBSTITUTED: Risk = {
  severity: "high",
  pattern: "dependency_substituted",
  title: "A dependency downloads another package than it names",
  explanation: `The address is that of another package or version, whose code will be installed under this name. ${REGENERATE}`,
};

export const CHECKSUM_CHANGED: Risk = {
  severity: "high",
  pattern: "dependency_checksum_changed",
  title: "A checksum changed under the same version",
  explanation: `A published version never changes, so the new checksum accepts different code. ${REGENERATE}`,
};

export const CHECKSUM_DROPPED: Risk = {
  severity: "medium",
  pattern: "dependency_checksum_removed",
  title: "A dependency lost its checksum",
  explanation: `An install will now accept whatever the host sends for this version. ${REGENERATE}`,
};
