import type { ModelRequest, ModelScript, ScriptedReply } from "./model/index.ts";

export type ReviewRole =
  | "security"
  | "logic"
  | "combined"
  | "extra"
  | "skeleton"
  | "adapt"
  | "verifier"
  | "comparer"
  | "summary"
  | "editor"
  | "confirmer";

/** The lenses and the verifier share a system prompt, and their task ends the first message. */
const TASK_HEADING = "# Your task\n";

const ROLE_OPENINGS: [ReviewRole, RegExp][] = [
  ["security", /^You take a further look at this change, as its security/],
  ["extra", /^You take a further look at this change, for one concern/],
  ["logic", /^You (review this change|take a further look)/],
  ["combined", /^You alone review this change/],
  ["adapt", /^You adapt/],
  ["skeleton", /^You confirm/],
  ["verifier", /^You are the verifier/],
  ["comparer", /^You compare findings/],
  ["summary", /^The fence holds summaries/],
  ["editor", /^You fix defects/],
  ["confirmer", /^You check whether edits/],
];

/** Which of the pipeline's prompts a request carries. */
export function roleOf({
  system,
  messages,
}: Pick<ModelRequest, "system" | "messages">): ReviewRole {
  const task = messages[0]?.text.split(`\n${TASK_HEADING}`).at(-1) ?? "";
  const prompt = system.startsWith("You take part in the review") ? task : system;
  const role = ROLE_OPENINGS.find(([, opening]) => opening.test(prompt))?.[0];
  if (!role) throw new Error(`Not one of the pipeline's prompts: ${system.slice(0, 80)}`);
  return role;
}

/** A lens's finding; give it at least the place and the evidence. */
export function claim(
  fields: { path: string; line: number; evidence: string } & Record<string, unknown>,
): Record<string, unknown> {
  return {
    severity: "high",
    category: "correctness",
    title: "A scripted defect",
    explanation: "The script says so.",
    suggestion: null,
    pattern: "scripted_defect",
    ...fields,
  };
}

export function lensReply(...findings: Record<string, unknown>[]): ScriptedReply {
  return { json: { summary: "A scripted summary.", findings } };
}

/** Accepts each candidate in the request. `rest` overrides the reply's other fields. */
export function acceptAll(
  { text }: Pick<ModelRequest, "text">,
  rest: Record<string, unknown> = {},
): ScriptedReply {
  const verdicts = [...text.matchAll(/^Candidate (\d+):$/gm)].map(([, index]) => ({
    index: Number(index),
    accepted: true,
    reason: "The script accepts it.",
    severity: null,
  }));
  return { json: { verdicts, needsRetry: false, feedback: "", ...rest } };
}

/** Says of each pair in the request whether it is one defect; null for "can't tell". */
export function compareAll(
  { text }: Pick<ModelRequest, "text">,
  same: boolean | null,
): ScriptedReply {
  const verdicts = [...text.matchAll(/^Pair (\d+):$/gm)].map(([, index]) => ({
    index: Number(index),
    reason: "The script says so.",
    same,
  }));
  return { json: { verdicts } };
}

export type ReviewScript = Partial<
  Record<ReviewRole, (request: ModelRequest) => ReturnType<ModelScript> | undefined>
>;

/** A script by role. Where it gives no reply, lenses find nothing and the verifier accepts all. */
export function reviewScript(byRole: ReviewScript = {}): ModelScript {
  return async (request) => {
    const role = roleOf(request);
    return (await byRole[role]?.(request)) ?? defaultReply(role, request);
  };
}

function defaultReply(role: ReviewRole, request: ModelRequest): ScriptedReply {
  if (role === "verifier") return acceptAll(request);
  if (role === "comparer") return compareAll(request, null);
  if (role === "summary") return { json: { summary: "A joined summary." } };
  if (role !== "skeleton") return lensReply();
  return { json: { matches: true, summary: "A scripted summary.", findings: [] } };
}
