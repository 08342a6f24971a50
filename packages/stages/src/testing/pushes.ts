import type { Report, Workspace } from "@revtrace/core";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import {
  diffOf,
  type ModelRequest,
  type ReviewRole,
  type ReviewScript,
  reviewScript,
  roleOf,
  startModelServer,
} from "@revtrace/testkit";
import { onTestFinished } from "vitest";
import {
  type ChangeInput,
  createReviewer,
  type ReviewerOptions,
  type ReviewOptions,
} from "../index.ts";
import { defaultDriver } from "../runtime/calling/default-driver.ts";
import { modelAt } from "./harness.ts";

export type Files = Record<string, string>;

export interface Push extends Partial<ReviewerOptions>, ReviewOptions, Omit<ChangeInput, "diff"> {
  base: Files;
  /** What the change writes over `base`; null deletes a file. */
  edits: Record<string, string | null>;
  script?: ReviewScript;
  modelId?: string;
  servedAt?: string;
  driverRevision?: string;
}

export interface Pushed {
  report: Report;
  requests: ModelRequest[];
  roles: ReviewRole[];
  /** Each file's coverage, by path. */
  coverage: Record<string, string>;
}

/** Reviews one change after another, in a repository, with tools and one cache for them all. */
export async function startPushes(): Promise<(push: Push) => Promise<Pushed>> {
  let script = reviewScript();
  const server = await startModelServer((request) => script(request));
  onTestFinished(() => server[Symbol.asyncDispose]());
  const model = modelAt(server);
  const etraceStore = new PRReviewETraceStore();

  return async ({ base, edits, title, earlier, unread, modelId = "scripted", ...options }) => {
    script = reviewScript(options.script);
    const head: Files = Object.fromEntries(
      Object.entries({ ...base, ...edits }).flatMap(([path, text]) => (text ? [[path, text]] : [])),
    );
    const seen = server.requests.length;
    const reviewer = createReviewer({
      model,
      driver: {
        ...defaultDriver(model),
        id: modelId,
        server: options.servedAt,
        revision: options.driverRevision,
        takesTools: true,
      },
      workspace: workspaceOf(base, head),
      etraceStore,
      ...options,
    });
    const { dismissals, disputes } = options;
    const report = await reviewer.review(
      { diff: diffOf(base, head), title, earlier, unread, dismissals, disputes },
      options,
    );
    await reviewer.drain();
    const requests = server.requests.slice(seen);
    const coverage = Object.fromEntries(report.files.map((file) => [file.path, file.coverage]));
    return { report, requests, roles: requests.map(roleOf).sort(), coverage };
  };
}

export function workspaceOf(base: Files, head: Files): Workspace {
  return {
    readFile: async (path, revision) => (revision === "base" ? base : head)[path] ?? null,
    listBaseFolders: async (name) => Object.keys(base).filter((path) => path.includes(name)),
    listFiles: async () => Object.keys(head),
    exemptions: async (paths) =>
      new Map(paths.filter((path) => path.startsWith("vendor/")).map((path) => [path, "vendored"])),
    async search({ texts, limit }) {
      const all = Object.entries(head)
        .flatMap(([path, file]) =>
          file.split("\n").map((text, at) => ({ path, line: at + 1, text })),
        )
        .filter(({ text }) => texts.some((wanted) => text.includes(wanted)));
      return { matches: all.slice(0, limit), truncated: all.length > limit };
    },
  };
}

/** A lens that calls one tool, and then gives its default answer. */
export function callingOnce(name: string, args: Record<string, unknown>): ReviewScript["logic"] {
  return ({ messages }) =>
    messages.some(({ role }) => role === "tool") ? undefined : { toolCalls: [{ name, args }] };
}
