import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { Review, type Tier } from "@revtrace/etrace-cache";
import { z } from "zod";
import { isFailure, type ToolUse } from "./messages.ts";

const CUT_SHORT = new Set([
  "length",
  "max_tokens",
  "context_exceeded",
  "content_filter",
  "refusal",
  "error",
]);
const PATH_ARGUMENT = /^(?:(?:file_?|relative_?)?path|file_?name|file)s?$/i;
const FINDING_FIELDS = Review.shape.findings.element.shape;
const LooseReview = Review.extend({ findings: z.array(z.looseObject(FINDING_FIELDS)) }).loose();

/** A reply that was cut off can still happen to parse. */
export function wasCutShort(messages: readonly BaseMessage[]): boolean {
  // After a reply by tool call, LangChain adds a message of its own that has no metadata.
  const reasons = messages.filter(AIMessage.isInstance).flatMap(({ response_metadata: meta }) => {
    const reason = meta.normalized_finish_reason ?? meta.finish_reason ?? meta.stop_reason;
    return typeof reason === "string" ? [reason.toLowerCase()] : [];
  });
  return CUT_SHORT.has(reasons.at(-1) ?? "");
}

/** How LangChain's own limit answers a call that it blocks. */
export function wasOverBudget({ result }: ToolUse): boolean {
  return result.status === "error" && result.text.startsWith("Tool call limit exceeded");
}

/** The paths that the successful tool calls were given. */
export function listFilesRead(uses: readonly ToolUse[]): string[] {
  return uses
    .filter((use) => !isFailure(use))
    .flatMap(({ call }) => Object.entries(call.args))
    .filter(([name]) => PATH_ARGUMENT.test(name))
    .flatMap(([, value]) => value)
    .filter((path) => typeof path === "string");
}

/**
 * The response as a review, if it has that shape and no other list or object that could hold more
 * findings. Its other fields, such as a verdict, go into the summary, and a finding's into its
 * explanation.
 */
export function parseReview(response: unknown): Review | undefined {
  const parsed = LooseReview.safeParse(response);
  if (!parsed.success) return undefined;
  const { summary, findings, patterns, ...rest } = parsed.data;
  if (Object.values(rest).some((value) => typeof value === "object" && value)) return undefined;
  const explained = findings.map((finding) => {
    const others = Object.entries(finding).filter(([name]) => !(name in FINDING_FIELDS));
    return { ...finding, explanation: renderFields(others, finding.explanation) || undefined };
  });
  return { summary: renderFields(Object.entries(rest), summary), findings: explained, patterns };
}

/**
 * An answer in prose as a review, or null for nothing to store. Nobody knows what it found, so all of
 * it counts as a finding. One that confirms a past review would then pass for having found more.
 */
export function readProse(text: string, tier: Tier): Review | null {
  if (text.trim() === "" || tier === "skeleton") return null;
  return {
    summary: "It was written in prose, and is given whole below. It may report no defect.",
    findings: [{ title: text.trim() }],
  };
}

function renderFields(fields: [string, unknown][], text: string | null | undefined): string {
  const lines = fields
    .filter(([, value]) => value !== null && value !== undefined)
    .map(
      ([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
    );
  return [...lines, text ?? ""].join("\n").trim();
}
