import { resolve } from "node:path";
import type { RelayedQuestion } from "@revtrace/core/internal";
import type { Setup } from "../setup.ts";
import { formatCommand } from "../shell-quote.ts";

const FRESH_CONTEXT = `This request needs a fresh context. It judges the work of others, and whoever wrote the change or answered an earlier request would tend to agree with it. Give it to a new helper (a subagent) that has seen nothing else. If you can't start one, set aside all that you concluded before, and judge from the code alone.`;

const HAND_IN = "===== HOW TO HAND IT IN =====";

interface RequestPlace {
  id: string;
  runId: string;
  /** What the agent may read beside the request. */
  reading: string;
}

/** A request as plain text, for a model that has seen nothing else. */
export function renderRequest(
  setup: Setup,
  { id, runId, reading }: RequestPlace,
  { instructions, message, schema, needsFreshContext }: RelayedQuestion,
): string {
  return `${[
    `Revtrace request ${id}, of run ${runId}`,
    "Revtrace is a code reviewer, and you are its model for this one request. Read all of it, do the task in it, and hand in your reply as its last section says.",
    ...(needsFreshContext ? [FRESH_CONTEXT] : []),
    `${reading} Change no file in the repository until the run has finished.`,
    "===== INSTRUCTIONS =====",
    instructions,
    "===== MATERIAL =====",
    message,
    "===== YOUR REPLY =====",
    "Your reply is one JSON object, which fits this JSON Schema:",
    JSON.stringify(schema),
    HAND_IN,
    `Save it in a file outside the repository. From the folder ${resolve(setup.cwd)}, run this, with that file's path for FILE:`,
    `    ${formatCommand(`answer ${runId} ${id} FILE`, setup, setup.settingNames)}`,
    "Exit code 2 means that the reply was refused: mend what the error names, and hand it in again. Exit code 4 means that it was taken, and lists the requests that are still open. Any other means that the run has finished, and prints its result.",
  ].join("\n\n")}\n`;
}

/** A request for a reader who hands in replies by other means than the shell. */
export function replaceHandIn(request: string, how: string): string {
  return `${request.slice(0, request.lastIndexOf(HAND_IN))}${HAND_IN}\n\n${how}\n`;
}
