import { readFile } from "node:fs/promises";
import type { McpServer, ToolAnnotations } from "@modelcontextprotocol/server";
import { InputError, Severity } from "@revtrace/core";
import { DISMISSALS_FILE } from "@revtrace/core/internal";
import { replaceHandIn } from "@revtrace/engine/internal";
import { plainText, renderFinding } from "@revtrace/report";
import { z } from "zod";
import { describeFix, describePage, describeReview } from "./results.ts";
import type { Call, Session } from "./session.ts";

export const INSTRUCTIONS = `Revtrace reviews this repository's changes for bugs and security holes. Call review, fix what is real, and review again until the verdict is "passed". Each result says what to call next. With no API key you are the model: read each request and answer it honestly. Never dismiss a finding to get a pass.`;

interface Tool {
  description: string;
  /** Strict, so that an argument such as a gate or a server's address is refused, not ignored. */
  inputSchema: z.ZodObject;
  annotations: ToolAnnotations;
  _meta?: Record<string, unknown>;
  run(args: never, call: Call): Promise<string>;
}

function defineTool<Shape extends z.ZodRawShape>(
  about: Omit<Tool, "inputSchema" | "run">,
  shape: Shape,
  run: (args: z.infer<z.ZodObject<Shape>>, call: Call) => Promise<string>,
): Tool {
  return { ...about, inputSchema: z.strictObject(shape), run };
}

const READS = { readOnlyHint: true, openWorldHint: false };
const ADDS = { readOnlyHint: false, destructiveHint: false, openWorldHint: false };
const CHANGES = { ...ADDS, destructiveHint: true };

const run = z.string().describe("The whole id, from the `run:` line of a result");
const request = z.string().describe("From a `request:` line");
const findingId = z.string().describe("A finding's id");

const review = defineTool(
  {
    description:
      "Reviews a change for bugs and security holes: by default, all work since the default branch, committed or not. Gives the verdict and the findings, or requests for you to answer, or a job to wait for.",
    annotations: ADDS,
  },
  {
    base: z.string().optional().describe("Start from the merge base with this revision"),
    head: z.string().optional().describe("End at this revision, not at the working tree"),
    staged: z.boolean().optional().describe("Review only what is staged"),
    paths: z
      .array(z.string())
      .optional()
      .describe(
        "Only these files or folders, from the repository's top. A pass then says nothing of the rest.",
      ),
    title: z.string().optional().describe("What the change is for"),
    instructions: z.string().optional().describe("What to look hardest at"),
    language: z.string().optional().describe("The language of the findings' text"),
    minSeverity: Severity.optional().describe(
      "Count less severe findings without listing them, unless they fail the review",
    ),
  },
  async ({ base, head, staged, ...steering }, { engine, settings, signal }) => {
    const options = { ...settings, ...steering, fallbackProvider: "agent", signal };
    return describeReview(await engine.review({ kind: "repository", base, head, staged }, options));
  },
);

const readRequest = defineTool(
  {
    description:
      "Gives an open request's text: the instructions, the code, and the form of the reply. Read every page before you answer.",
    annotations: READS,
  },
  { run, request, page: z.int().min(1).default(1) },
  async (args, { openRun }) => {
    const { requests } = await openRun(args.run);
    const found = requests.find(({ id }) => id === args.request);
    if (found) {
      const how = `Call the answer tool with run ${args.run}, request ${found.id} and your reply.`;
      return describePage(replaceHandIn(await readFile(found.file, "utf8"), how), args.page);
    }
    const open = requests.map(({ id }) => id).join(", ") || "none";
    throw new InputError(`Run ${args.run} has no such open request. Still open: ${open}.`);
  },
);

const answer = defineTool(
  {
    description:
      "Hands in your reply to a request. Gives the requests that are still open, or the result. A reply that is refused leaves its request open.",
    annotations: ADDS,
  },
  {
    run,
    request,
    reply: z
      .union([z.looseObject({}), z.string()])
      .describe("The JSON object that the request asks for, as it is or in a string"),
  },
  async (args, { engine, openRun, settings, signal }) => {
    if ((await openRun(args.run)).runsChecks && !settings.runChecks) {
      throw new InputError(
        `Run ${args.run} runs the repository's checks, and this server was started without --run-checks. Call review to start another.`,
      );
    }
    const reply = typeof args.reply === "string" ? args.reply : JSON.stringify(args.reply);
    const outcome = await engine.answer(args.run, args.request, reply, { signal });
    return outcome.kind === "fix" ? describeFix(outcome) : describeReview(outcome);
  },
);

const readFinding = defineTool(
  {
    description: "Gives one finding again, as its review did. It holds nothing more.",
    annotations: READS,
  },
  { run, id: findingId },
  async (args, { engine, openRun }) => {
    await openRun(args.run);
    const { finding } = await engine.history.finding(args.id, args);
    return renderFinding(finding, "agent");
  },
);

const fix = defineTool(
  {
    description:
      "Writes a patch for a review's findings, and keeps only the edits that parse and that a model confirms. It runs tests only if the server has --run-checks. Like review, it may give requests or a job.",
    annotations: CHANGES,
  },
  {
    run,
    apply: z
      .boolean()
      .optional()
      .describe("Change the working tree; otherwise it only shows the patch"),
    ids: z.array(findingId).min(1).optional().describe("Only these findings"),
    severity: Severity.optional().describe("Only this severity and above"),
  },
  async ({ run: runId, ...choices }, { engine, openRun, settings, signal }) => {
    await openRun(runId);
    const { provider, model, runChecks } = settings;
    // A fix takes its review's model, but a server that was told to use no key must use none.
    const keyless = provider === "agent" && { provider, model };
    const options = { ...choices, ...keyless, runChecks, modelDefaults: settings, signal };
    return describeFix(await engine.fix(runId, options));
  },
);

const dismiss = defineTool(
  {
    description:
      "Records that a finding needs no fix, so that it no longer blocks. A person must approve each call. Never use it to get a pass: tell the user why you think that the finding is wrong, and let them decide.",
    annotations: CHANGES,
    // Claude Code then asks every time, whatever its permission mode.
    _meta: { "anthropic/requiresUserInteraction": true },
  },
  { run, id: findingId, reason: z.string().describe("Why it needs no fix") },
  async (args, { engine, openRun }) => {
    await openRun(args.run);
    const done = await engine.dismiss([args.id], args);
    return [...done.map(plainText), `CI counts it once ${DISMISSALS_FILE} is merged.`].join("\n");
  },
);

const TOOLS = {
  review,
  read_request: readRequest,
  answer,
  read_finding: readFinding,
  fix,
  dismiss,
};

export function registerTools(server: McpServer, session: Session): McpServer {
  for (const [name, { run: work, ...about }] of Object.entries(TOOLS)) {
    server.registerTool(name, about, (args, { mcpReq }) =>
      session.call((call) => work(args as never, call), mcpReq.signal),
    );
  }
  const aboutWait = {
    description: "Waits for a job that another tool started. Gives its result, or the job again.",
    inputSchema: z.strictObject({ job: z.string().describe("From a `job:` line") }),
    annotations: READS,
  };
  server.registerTool("wait", aboutWait, ({ job }) => session.jobs.poll(job));
  return server;
}
