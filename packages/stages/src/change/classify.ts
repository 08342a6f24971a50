import {
  type Exemption,
  type FileCoverage,
  type FileDiff,
  isKnownBinary,
  type ReviewState,
} from "@revtrace/core";
import { DISMISSALS_FILE } from "@revtrace/core/internal";
import isTextPath from "is-text-path";
import { isPureRename } from "./moves/moves.ts";
import { describeEncoding, type Route } from "./true-content.ts";

export interface FileFacts {
  /** The team's config excludes it. */
  ignored: boolean;
  /** The caller asked for other files only. */
  leftOut?: boolean;
  exemption: Exemption | undefined;
  /** The name of an analyzer that understands every changed line. */
  coveredBy: string | undefined;
  /** It comes from an ignored path, and its content could not be read. */
  arrivesUnseen: boolean;
  /** A repository showed that the file's content is not text. */
  provenBinary: boolean;
  /** Its coverage, if it is a submodule, an LFS pointer or behind a git filter. */
  unshown?: Route | undefined;
}

/** The coverage that the file gets if its review succeeds. */
export function planCoverage(file: FileDiff, facts: FileFacts): FileCoverage {
  const { path, previousPath, additions, deletions } = file;
  const [coverage, reason] = routeFile(file, facts);
  return { path, previousPath, additions, deletions, coverage, reason };
}

const IGNORED_REASON = "Excluded by the config";
const LEFT_OUT_REASON = "Left out: it is not among the given paths";
const DISMISSALS_REASON = "The team's dismissals, which are for people to review";
const UNSEEN_REASON =
  "It moves out of an ignored path, and the diff lacks its content. Review the repository, or use git diff --no-renames.";

/** For a file that the diff lacks. */
export function unreadCoverage(
  file: Omit<FileCoverage, "coverage">,
  { ignored, leftOut }: Pick<FileFacts, "ignored" | "leftOut">,
): FileCoverage {
  if (!ignored && !leftOut) return { ...file, coverage: "failed" };
  return { ...file, coverage: "skipped", reason: ignored ? IGNORED_REASON : LEFT_OUT_REASON };
}

export function isLeftOut({ reason }: FileCoverage): boolean {
  return reason === LEFT_OUT_REASON;
}

/** The files that nothing reports on. */
export function ignoredPaths(coverage: readonly FileCoverage[]): Set<string> {
  const ignored = coverage.filter(
    (file) =>
      file.reason === IGNORED_REASON || file.reason === DISMISSALS_REASON || isLeftOut(file),
  );
  return new Set(ignored.map(({ path }) => path));
}

export function pathsWith(
  kind: FileCoverage["coverage"],
  all: readonly FileCoverage[],
): Set<string> {
  return new Set(all.filter(({ coverage }) => coverage === kind).map(({ path }) => path));
}

/** The files that analyzers and checks report on. */
export function filesInScope(state: Pick<ReviewState, "files" | "coverage">): FileDiff[] {
  const ignored = ignoredPaths(state.coverage);
  return state.files.filter(({ path }) => !ignored.has(path));
}

function routeFile(file: FileDiff, facts: FileFacts): Route {
  if (facts.ignored)
    return ["skipped", file.path === DISMISSALS_FILE ? DISMISSALS_REASON : IGNORED_REASON];
  if (facts.leftOut) return ["skipped", LEFT_OUT_REASON];
  if (facts.unshown) return facts.unshown;
  if (file.binary) return routeBinaryFile(file, facts);
  if (facts.arrivesUnseen && !isKnownBinary(file.path)) return ["failed", UNSEEN_REASON];
  // Even a generated or vendored file's move can break the code that names it.
  if (isPureRename(file)) return ["reviewed", null];
  if (facts.exemption === "generated") return ["analyzed", "Generated code"];
  if (facts.exemption === "vendored") return ["analyzed", "Vendored code"];
  if (facts.coveredBy) return ["analyzed", `Read by the ${facts.coveredBy} analyzer`];
  return ["reviewed", describeEncoding(file)];
}

/** Source code that passes for binary must not be skipped as if it were a picture. */
function routeBinaryFile({ path, change }: FileDiff, { provenBinary }: FileFacts): Route {
  if (isKnownBinary(path) || (provenBinary && (change === "deleted" || !isTextPath(path)))) {
    return ["skipped", "A binary file"];
  }
  return provenBinary
    ? ["failed", "It is named like a text file, but its content is binary."]
    : ["failed", "The diff lacks its content. Review the repository, or use git diff --text."];
}

export function changesMode({ oldMode, newMode }: FileDiff): boolean {
  return oldMode !== null && newMode !== null && oldMode !== newMode;
}

export const EXEMPTION_ADVICE =
  "If it needs no review, list it on the base branch under `ignore` in the config, or as linguist-generated in .gitattributes.";
