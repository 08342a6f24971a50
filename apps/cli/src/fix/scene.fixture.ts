import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FixReport } from "@revtrace/core";
import {
  claim,
  createTempFolder,
  createTempRepository,
  lensReply,
  type ModelRequest,
  reviewScript,
  type ScriptedReply,
  startModelServer,
} from "@revtrace/testkit";
import { z } from "zod";
import { type CliOptions, readPrinted, runCli, startCli, toModelFlags } from "../testing/cli.ts";

type Files = Record<string, string | Uint8Array>;
type Claim = Parameters<typeof claim>[0];
type Answer = (request: ModelRequest) => ScriptedReply | undefined;

export interface Plot {
  base: Files;
  /** Written over the base, and left uncommitted. */
  change: Files;
  /** What the review finds. */
  claims: Claim[];
  /** What a review of the fixes finds, given its prompt. */
  faults?: (text: string) => Claim[];
  /** By default it accepts every claim, as introduced. */
  verifier?: Answer;
  editor?: Answer;
  /** By default every defect is gone. */
  confirmer?: Answer;
}

const PrintedFix = FixReport.extend({
  applied: z.boolean(),
  patch: z.string(),
  patchEncoding: z.enum(["utf8", "base64"]),
});

export function verdicts(...defects: string[]): ScriptedReply {
  const all = defects.map((defect, at) => ({ index: at + 1, reason: `It is ${defect}.`, defect }));
  return { json: { verdicts: all } };
}

/** One fix for each list of `[line, old, new]`. */
export function fixes(...all: [number, string, string][][]): ScriptedReply {
  const toFix = (edits: (typeof all)[number], at: number): object => ({
    index: at + 1,
    reason: "The script says so.",
    edits: edits.map(([line, old, text]) => ({ line, old, new: text })),
  });
  return { json: { fixes: all.map(toFix) } };
}

/** A real repository with a change, and a scripted model that reviews it and then its fixes. */
export async function createFixScene(plot: Plot) {
  const repository = createTempRepository(plot.base);
  repository.write(plot.change);
  const temp = createTempFolder();
  let fixing = false;
  const script = reviewScript({
    logic: ({ text }) =>
      lensReply(...(fixing ? (plot.faults?.(text) ?? []) : plot.claims).map(claim)),
    verifier: (request) => plot.verifier?.(request),
    editor: (request) => plot.editor?.(request),
    confirmer(request) {
      const asked = request.text.match(/^Finding \d+:$/gm) ?? [];
      return plot.confirmer?.(request) ?? verdicts(...asked.map(() => "gone"));
    },
  });
  const server = await startModelServer(script);
  const options = {
    cwd: repository.path,
    env: { TMPDIR: temp.path, HOME: join(temp.path, "home") },
  };
  const modelFlags = toModelFlags(server);
  const via =
    <T>(launch: (args: string[], options: CliOptions) => T) =>
    (args: string[], env: Record<string, string> = {}, folder = ".") => {
      fixing = true;
      return launch(args, { cwd: join(options.cwd, folder), env: { ...options.env, ...env } });
    };
  const runWith = via(runCli);
  return {
    repository,
    server,
    temp,
    modelFlags,
    start: via(startCli),
    runWith,
    run: (...args: string[]) => runWith(args),
    read: (path: string) => readFileSync(join(repository.path, path)),
    scratchLeft: () => readdirSync(temp.path).filter((name) => name.startsWith("revtrace")),
    /** All that a fix must leave as it is. */
    gitState: () =>
      [
        ["status", "--porcelain"],
        ["diff", "--binary"],
        ["ls-files", "--stage"],
        ["for-each-ref"],
      ].map((args) => repository.git(...args)),
    async review(...args: string[]) {
      fixing = false;
      const flags = args.includes("--provider") ? args : [...modelFlags, ...args];
      return JSON.parse((await runCli(["--format", "json", ...flags], options)).stdout);
    },
    async fix(...args: string[]) {
      const result = await runWith(["fix", "--format", "json", ...args]);
      const report = readPrinted(result, PrintedFix);
      const byPath = Object.fromEntries(report.findings.map((finding) => [finding.path, finding]));
      return { ...result, report, byPath };
    },
    async [Symbol.asyncDispose]() {
      repository.remove();
      temp[Symbol.dispose]();
      await server.close();
    },
  };
}

/** Files that each have one wrong line, and a finding whose suggestion mends it. */
export function simplePlot(...paths: string[]): Plot {
  const each = (text: string): Files => Object.fromEntries(paths.map((path) => [path, text]));
  return {
    base: each("x = 0\ny = 0\n"),
    change: each("x = 0\ny = 1\n"),
    claims: paths.map((path) => ({ path, line: 2, evidence: "y = 1", suggestion: "y = 2" })),
  };
}
