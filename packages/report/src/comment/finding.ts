import type { Finding } from "@revtrace/core";
import { fence, formatCount, holdsMask } from "@revtrace/core/internal";
import { buildFrame, suggestionLabel } from "../content/frame.ts";
import { listTags } from "../content/outcome.ts";
import { PARTIAL_SUGGESTION_NOTE } from "../content/places.ts";
import { capitalised, otherPlaceBlocks } from "../markdown/report.ts";
import { diffBlock, document, inline, prose } from "../markdown/syntax.ts";
import { cutAround, escapeCiCommands, HIDDEN } from "../text.ts";

const MAX_SUGGESTION_CHARS = 4000;

export type FindingStatus = Pick<Finding, "origin" | "verdict"> & {
  /** It was fixed in an earlier push. */
  returned: boolean;
};

export interface FindingCommentOptions extends Pick<FindingStatus, "returned"> {
  /** The comment stands on exactly the lines that the finding's suggestion replaces. */
  replaceable: boolean;
  /** The tag of the fence that offers it, in the host's words. */
  suggestionTag?: string | undefined;
  /** How many of its other places are listed. By default, all. */
  listed?: number;
}

/** Escaping can make a text eight times as long, so each has a bound well below the comment's. */
export function brief(text: string, max = 200): string {
  return inline(cutAround(text, max));
}

export function listLabels({ origin, verdict, returned }: FindingStatus): string[] {
  return [
    verdict === "unverified" && "**unverified**",
    origin === "pre_existing" && "**pre-existing**",
    returned && "**back after a fix**",
  ].filter((mark) => mark !== false);
}

/** One click commits a suggestion, so one that would need escaping or masking is not offered. */
export function isCommittable(code: string): boolean {
  return (
    code.length <= MAX_SUGGESTION_CHARS &&
    !holdsMask(code) &&
    code.search(HIDDEN) < 0 &&
    escapeCiCommands(code) === code
  );
}

function suggestionBlocks(finding: Finding, replaceable: boolean, tag: string): (string | null)[] {
  const code = finding.suggestion?.replace(/\n$/, "");
  if (code !== undefined && replaceable && isCommittable(code)) {
    const block = code === "" ? `\`\`\`${tag}\n\`\`\`` : fence(tag, code);
    return [finding.otherPlaces?.length ? `**${PARTIAL_SUGGESTION_NOTE}**` : null, block];
  }
  const { suggestion } = buildFrame(finding);
  if (!suggestion) return [];
  const lines = suggestion.map(({ text }) => `+ ${text}`);
  return [
    `**${suggestionLabel(finding, suggestion)}**`,
    lines.length > 0 ? diffBlock(lines) : null,
  ];
}

/** A finding as a comment on its own lines, in at most `maxLength` characters if its places fit. */
export function renderFindingComment(
  finding: Finding,
  { replaceable, suggestionTag = "suggestion", returned, listed = Infinity }: FindingCommentOptions,
  maxLength: number,
): string {
  const tags = listTags(finding).map((tag) => brief(tag, 60));
  const opening = [
    `**${capitalised(finding.severity)}:** ${brief(finding.title)}`,
    [...listLabels({ ...finding, returned }), ...tags].join(" · "),
  ];
  const others = finding.otherPlaces ?? [];
  const places = [
    ...otherPlaceBlocks({ ...finding, otherPlaces: others.slice(0, listed) }),
    others.length > listed
      ? `The summary has ${formatCount(others.length - listed, "more place")}.`
      : null,
  ];
  const whole = document([
    ...opening,
    ...prose(finding.explanation),
    ...places,
    ...suggestionBlocks(finding, replaceable, suggestionTag),
  ]);
  if (whole.length <= maxLength) return whole;
  return document([...opening, brief(finding.explanation, 1000), ...places, "_Cut for length._"]);
}

/** `reason` is the verifier's or a tool's; without one, the finding's code is gone. */
export function fixedBecause(reason: string | null): string {
  return reason === null ? "Its code is gone." : `A later review says: ${brief(reason, 300)}`;
}

export function commitName(sha: string): string {
  return inline(sha.slice(0, 7));
}

/** What goes above the comment of a finding that is now fixed. */
export function renderFixedNote(headSha: string, reason: string | null): string {
  return document([`✅ **Fixed** as of ${commitName(headSha)}. ${fixedBecause(reason)}`]);
}
