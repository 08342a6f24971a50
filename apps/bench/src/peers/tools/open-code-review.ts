import { join } from "node:path";
import type { ModelRequest } from "@revtrace/testkit";
import { z } from "zod";
import { installFromNpm } from "../install.ts";
import {
  API_KEY,
  defectIn,
  FINDING,
  MODEL,
  type Outcome,
  type Reading,
  type Tool,
  type Turn,
} from "../tool.ts";

const VERSION = "1.12.4";
const MOST_IN_A_GROUP = 10;
const DONE = { name: "task_done", args: { state: "DONE" } };

const Output = z.object({
  status: z.string(),
  comments: z.array(z.object({ path: z.string(), content: z.string() })).nullish(),
  tool_calls: z.object({ failure: z.number() }).optional(),
  warnings: z.array(z.object({ type: z.string() })).nullish(),
});

/** Its model reports a finding and ends the task in one turn, the least that the tool accepts. */
export const openCodeReview = createTool("open-code-review", true);
/** Its model waits for the result of its comment before it ends the task. */
export const openCodeReviewStepwise = createTool("open-code-review-stepwise", false);

function createTool(name: string, endsAtOnce: boolean): Tool {
  return {
    name,
    version: VERSION,
    verifies: true,
    async command({ change: { base, head }, baseUrl }) {
      const folder = await installFromNpm("@alibaba-group/open-code-review", VERSION);
      const bin = join(folder, "bin/ocr.js");
      return {
        file: process.execPath,
        args: [bin, "review", "--from", base, "--to", head, "--format", "json"],
        env: {
          OCR_NO_UPDATE: "1",
          OCR_ENABLE_TELEMETRY: "0",
          OCR_LLM_URL: `${baseUrl}/chat/completions`,
          OCR_LLM_TOKEN: API_KEY,
          OCR_LLM_MODEL: MODEL,
          OCR_LLM_PROTOCOL: "openai",
          OCR_USE_ANTHROPIC: "false",
        },
      };
    },
    answer: (request, outcome) => answer(request, outcome, endsAtOnce),
    read,
  };
}

function answer(request: ModelRequest, outcome: Outcome, endsAtOnce: boolean): Turn {
  if (request.tools.includes("approve_all_comments"))
    return { step: "verify", reply: { toolCalls: [{ name: "approve_all_comments", args: {} }] } };
  if (request.tools.includes("task_done")) {
    const defect = defectIn(request, outcome);
    // Either a comment was taken in this round, or the prompt lists an earlier round's finding.
    const isReported = request.messages.some(({ role, text }) =>
      role === "tool" ? /^Successfully/.test(text) : role === "user" && text.includes(FINDING),
    );
    if (!defect || isReported) return { step: "review", reply: { toolCalls: [DONE] } };
    const comment = {
      path: defect.path,
      existing_code: defect.code,
      category: "bug",
      severity: "high",
      content: FINDING,
    };
    const report = { name: "code_comment", args: { comments: [comment] } };
    return { step: "review", reply: { toolCalls: endsAtOnce ? [report, DONE] : [report] } };
  }
  if (/file grouping/.test(request.system))
    return { step: "other", reply: { json: groupFiles(request.text, outcome.apart) } };
  if (/planning/i.test(request.system))
    return { step: "other", reply: { text: "Summary: A scripted summary.\n\nIssues\n\n(none)" } };
  throw new Error(`An unknown prompt: ${request.system.slice(0, 80)}`);
}

/** As few groups as it allows, since each costs a conversation. */
export function groupFiles(prompt: string, apart?: string): { label: string; files: number[] }[] {
  const listed = [...prompt.matchAll(/^\[(\d+)\] \w+ +(.+) \(\+\d+\/-\d+\)$/gm)];
  if (listed.length === 0) throw new Error("The grouping prompt lists no files.");
  const groups = Map.groupBy(listed, ([, index, path]) =>
    path === apart ? "apart" : `group ${Math.floor(Number(index) / MOST_IN_A_GROUP)}`,
  );
  return [...groups].map(([label, rows]) => ({ label, files: rows.map(([, n]) => Number(n)) }));
}

function read(report: string): Reading {
  const { status, comments, warnings, tool_calls } = Output.parse(JSON.parse(report));
  const complaints = [
    status !== "complete" && status !== "skipped" && `status ${status}`,
    warnings?.[0]?.type,
    tool_calls?.failure && `tool_calls.failure ${tool_calls.failure}`,
  ];
  return {
    findings: (comments ?? []).map(({ path, content }) => ({ path, text: content })),
    complaint: complaints.find((complaint) => typeof complaint === "string"),
  };
}
