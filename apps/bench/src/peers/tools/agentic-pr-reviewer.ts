import { join } from "node:path";
import type { ModelRequest } from "@revtrace/testkit";
import { installFromPypi } from "../install.ts";
import {
  API_KEY,
  defectIn,
  FINDING,
  FIX,
  MODEL,
  type Outcome,
  type Reading,
  type Tool,
  type Turn,
} from "../tool.ts";

const VERSION = "0.3.0";
// Its requests and its start-up time are mostly theirs.
const LIBRARIES = ["langchain-openai==1.4.3", "langgraph==1.2.25"];

export const agenticPrReviewer: Tool = {
  name: "agentic-pr-reviewer",
  version: VERSION,
  verifies: true,
  startsSlowly: true,
  async command({ diffFile, baseUrl }) {
    const venv = await installFromPypi([`agentic-pr-reviewer==${VERSION}`, ...LIBRARIES]);
    return {
      file: join(venv, "bin/python"),
      args: ["-P", "-m", "reviewer.cli", "--diff", diffFile, "--model", MODEL],
      env: {
        OPENAI_API_KEY: API_KEY,
        OPENAI_API_BASE: baseUrl,
        LANGSMITH_TRACING: "false",
        LANGCHAIN_TRACING_V2: "false",
        PYTHON_DOTENV_DISABLED: "1",
      },
    };
  },
  answer,
  read,
};

function answer(request: ModelRequest, outcome: Outcome): Turn {
  if (request.schemaName === "VerificationResult") {
    const verdict = { finding_index: 0, accepted: true, reason: "The script accepts it." };
    const json = { verdicts: [verdict], needs_retry: false, feedback: "" };
    return { step: "verify", reply: { json } };
  }
  const defect = defectIn(request, outcome);
  const finding = defect && {
    file: defect.path,
    line: defect.line,
    severity: "high",
    category: "correctness",
    explanation: FINDING,
    suggested_fix: FIX,
  };
  return { step: "review", reply: { json: { findings: finding ? [finding] : [] } } };
}

function read(report: string): Reading {
  const complaint = /^(Review incomplete|The review completed with warnings)/m.exec(report)?.[0];
  if (!complaint && !report.includes("Status: success"))
    throw new Error("Its report holds no verdict.");
  const findings = [...report.matchAll(/^\*\*File:\*\* (.+), line \d+\n\n(.*)/gm)];
  return { findings: findings.map(([, path, text = ""]) => ({ path, text })), complaint };
}
