import { errorMessage } from "@revtrace/core/internal";
import type { ModelRequest, ScriptedReply } from "@revtrace/testkit";
import type { Range } from "../histories.ts";
import { type Defect, listSourceLines } from "./changes.ts";
import { checkOutcome, type Rig, reportsDefect } from "./rig.ts";
import { FINDING, shows, type Tool, type Turn } from "./tool.ts";

export const FAULTS = {
  none: "None (control)",
  "cut-off": "Cut-off reply",
  prose: "Prose",
  verifier: "Failing verifier",
  file: "One failing file",
} as const;
export type FaultName = keyof typeof FAULTS;

const TROUBLE = /\b(error|fail(ed|ure)?|warning|retrying|incomplete)\b/i;

// A 400 calls for no back-off, so the outcome doesn't depend on who waits longest.
const REFUSAL = { status: 400, message: "The provider rejected this request." };

/** The reply that replaces a turn's, or undefined where the fault leaves that turn alone. */
export function faultyReply(
  fault: FaultName,
  { step, reply }: Turn,
  request: Pick<ModelRequest, "text">,
  failingFile: Defect,
): ScriptedReply | undefined {
  if (fault === "verifier" && step === "verify") return REFUSAL;
  if (fault === "file" && shows(request, failingFile)) return REFUSAL;
  if (!JSON.stringify(reply).includes(FINDING)) return undefined;
  if (fault === "prose") return { text: `I found one problem. ${FINDING}.` };
  return fault === "cut-off" ? cutOff(reply) : undefined;
}

/** Ends the reply halfway through the finding's text, as an output limit does. */
function cutOff(reply: ScriptedReply): ScriptedReply {
  const cut = (text: string): string =>
    text.slice(0, text.indexOf(FINDING) + Math.floor(FINDING.length / 2));
  if ("text" in reply) return { text: cut(reply.text), ending: "cut_off" };
  if ("json" in reply) return { text: cut(JSON.stringify(reply.json)), ending: "cut_off" };
  const call = "toolCalls" in reply ? reply.toolCalls[0] : undefined;
  if (!call) throw new Error("This reply has nothing to cut.");
  const invocation = { name: call.name, arguments: cut(JSON.stringify(call.args)) };
  const tool_calls = [{ id: "call_cut", type: "function", function: invocation }];
  const message = { role: "assistant", content: null, tool_calls };
  const choices = [{ index: 0, finish_reason: "length", message }];
  return { raw: JSON.stringify({ id: "chatcmpl-cut", object: "chat.completion", choices }) };
}

export interface Reaction {
  exitCode: number;
  calls: number;
  complaint: string | undefined;
  /** Lines of its log that speak of trouble. Some tools print a few on every run. */
  troubleLines: number;
  finding: "reported" | "in part" | "lost";
}

export interface FaultResult {
  fault: FaultName;
  tool: string;
  reaction: Reaction | { error: string } | "no verifier";
}

/** The model finds a defect in the first source file. The failing file is the last one. */
export async function tryFault(
  rig: Rig,
  tool: Tool,
  change: Range,
  fault: FaultName,
): Promise<FaultResult["reaction"]> {
  if (fault === "verifier" && !tool.verifies) return "no verifier";
  const [defect, ...others] = listSourceLines(change);
  const failingFile = others.at(-1);
  if (!failingFile) throw new Error("The faults need a change to two source files.");
  const outcome = { defect, apart: fault === "file" ? failingFile.path : undefined };
  let struck = fault === "none";
  try {
    const run = await rig.run({
      label: `fault-${fault}`,
      tool,
      change,
      outcome,
      home: await rig.emptyHome(),
      delayMs: 0,
      fault(turn, request) {
        const reply = faultyReply(fault, turn, request, failingFile);
        struck ||= reply !== undefined;
        return reply ?? turn.reply;
      },
    });
    if (!struck) throw new Error("It never made the call that was to fail.");
    if (fault === "none") checkOutcome(run, outcome);
    const otherwise = run.findings.length > 0 ? "in part" : "lost";
    return {
      exitCode: run.exitCode,
      calls: run.calls.length,
      complaint: run.complaint,
      troubleLines: run.log.split("\n").filter((line) => TROUBLE.test(line)).length,
      finding: reportsDefect(run, outcome) ? "reported" : otherwise,
    };
  } catch (error) {
    return { error: errorMessage(error) };
  }
}
