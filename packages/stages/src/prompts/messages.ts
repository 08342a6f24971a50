import { type FileDiff, type Finding, fence, type ReviewState } from "@revtrace/core";
import { sliceByTokens } from "tokenx";
import type { Candidate } from "../findings/candidate.ts";
import { shorten } from "../wording.ts";
import { makeVisible, quotePath, renderFile } from "./render-diff.ts";

/** Asides may be cut short to leave room for the diff, which never is. */
function aside(heading: string, text: string, maxTokens: number): string[] {
  if (text.trim() === "") return [];
  const kept = sliceByTokens(text, 0, maxTokens);
  const cutNote = kept.length < text.length ? " (cut short)" : "";
  return [`${heading}${cutNote}:\n${fence("text", kept)}`];
}

function listed(claims: readonly Pick<Finding, "path" | "line" | "title">[]): string {
  return claims
    .map(({ path, line, title }) => `${quotePath(path)} line ${line}: ${makeVisible(title)}`)
    .join("\n");
}

export interface UnitMaterial {
  title: string;
  description: string;
  files: readonly FileDiff[];
  notes: ReviewState["notes"];
  analyzerFindings: readonly Finding[];
}

/** What the lenses and the verifier are all told. Its asides take up to `asideTokens` together. */
export function briefingOf(material: UnitMaterial, asideTokens: number): string {
  const share = Math.floor(asideTokens / 3);
  const { title, description, files, notes, analyzerFindings } = material;
  const facts = notes.map(({ path, text }) => `${quotePath(path)}: ${text}`).join("\n");
  return [
    ...aside("The author's title and description", `${title}\n\n${description}`.trim(), share),
    ...aside("Facts from analyzers", facts, share),
    ...aside("Already reported by analyzers; don't repeat", listed(analyzerFindings), share),
    `The change:\n${fence("diff", files.map(renderFile).join("\n\n"))}`,
  ].join("\n\n");
}

export interface Retry {
  feedback: string;
  accepted: readonly Finding[];
  rejected: readonly Pick<Finding, "path" | "line" | "title">[];
}

export function retryMessage(briefing: string, retry: Retry, asideTokens: number): string {
  const share = Math.floor(asideTokens / 3);
  return [
    briefing,
    "A verifier checked a first review of this change and asks you to look again.",
    ...aside("Its feedback", retry.feedback, share),
    ...aside("Accepted and kept; don't repeat", listed(retry.accepted), share),
    ...aside("Rejected; repeat only with a better argument", listed(retry.rejected), share),
  ].join("\n\n");
}

const LONGEST_QUOTE = 1000;

export function verifierMessage(briefing: string, candidates: readonly Candidate[]): string {
  const sections = candidates.map(({ claim, finding }, index) => {
    const place = finding
      ? `${finding.side === "old" ? "deleted line" : "line"} ${finding.line}`
      : `not placed, since its quote is not in the diff (it says line ${claim.line})`;
    const details = [
      `Where: ${quotePath((finding ?? claim).path)}, ${place}`,
      ...shorten((finding ?? claim).evidence, LONGEST_QUOTE)
        .split("\n")
        .map((line) => `Code: ${makeVisible(line)}`),
      `Claim (${claim.severity}, ${claim.category}): ${makeVisible(claim.title)}`,
      `Why: ${makeVisible(claim.explanation)}`,
    ];
    return `Candidate ${index + 1}:\n${fence("text", details.join("\n"))}`;
  });
  return [briefing, ...sections].join("\n\n");
}

export function summaryMessage(summaries: readonly string[], maxTokens: number): string {
  return aside("The parts", summaries.join("\n"), maxTokens).join("");
}

export function repairMessage(problem: string): string {
  return `Your reply could not be used: ${problem}. Send the whole reply again as one JSON object with the keys that the instructions give, and nothing else. Leave no finding or verdict out, and keep each one brief.`;
}
