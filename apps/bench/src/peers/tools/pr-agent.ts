import { join } from "node:path";
import type { Defect } from "../changes.ts";
import { installFromPypi } from "../install.ts";
import { API_KEY, defectIn, FINDING, MODEL, type Reading, type Tool } from "../tool.ts";

const VERSION = "0.49.0";
// The settings below that keep LiteLLM offline are this version's.
const LITELLM = "litellm==1.105.1";
const HEADER = "Stale value";

export const prAgent: Tool = {
  name: "pr-agent",
  version: VERSION,
  verifies: false,
  startsSlowly: true,
  async command({ diffFile, baseUrl, home }) {
    const venv = await installFromPypi([`pr-agent==${VERSION}`, LITELLM]);
    const tokenizers = "lib/python3.12/site-packages/litellm/litellm_core_utils/tokenizers";
    // Its stdout mixes the report with the log.
    const reportFile = join(home, "review.md");
    return {
      file: join(venv, "bin/python"),
      // -P keeps the reviewed checkout off the import path: it may be httpx itself.
      args: ["-P", "-m", "pr_agent.cli", "--diff-file", diffFile, "--output", reportFile, "review"],
      reportFile,
      env: {
        OPENAI__API_BASE: baseUrl,
        OPENAI__KEY: API_KEY,
        CONFIG__MODEL: MODEL,
        CONFIG__FALLBACK_MODELS: `["${MODEL}-mini"]`,
        OTEL__IS_ENABLED: "false",
        // Otherwise it loads any .env above its installation.
        LITELLM_MODE: "PRODUCTION",
        LITELLM_LOCAL_MODEL_COST_MAP: "True",
        LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True",
        LITELLM_LOCAL_AUTOROUTER_PRESETS: "True",
        LITELLM_LOCAL_BLOG_POSTS: "True",
        LITELLM_LOCAL_POLICY_TEMPLATES: "True",
        TIKTOKEN_CACHE_DIR: join(venv, tokenizers),
      },
    };
  },
  answer: (request, outcome) => ({
    step: "review",
    reply: { text: reviewYaml(defectIn(request, outcome)) },
  }),
  read,
};

/** In the order of its prompt's example. */
function reviewYaml(defect: Defect | undefined): string {
  const issues = defect
    ? `
    - relevant_file: |
        ${defect.path}
      issue_header: |
        ${HEADER}
      issue_content: |
        ${FINDING}
      start_line: ${defect.line}
      end_line: ${defect.line}`
    : " []";
  return `review:
  estimated_effort_to_review_[1-5]: 1
  relevant_tests: |
    No
  key_issues_to_review:${issues}
  security_concerns: |
    No
`;
}

function read(report: string): Reading {
  const complaint = /^Failed to review PR/m.exec(report)?.[0];
  const [, ...findings] = report.split(`<strong>${HEADER}</strong>`);
  if (!complaint && findings.length === 0 && !report.includes("No major issues detected"))
    throw new Error("Its report holds no verdict.");
  return { findings: findings.map((text) => ({ text })), complaint };
}
