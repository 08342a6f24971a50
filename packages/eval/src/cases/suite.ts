import { execFileSync } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { devNull } from "node:os";
import { basename, join } from "node:path";
import { InputError } from "@revtrace/core";
import type { Setup } from "@revtrace/engine/internal";
import { findRepository } from "@revtrace/workspace";
import { parse } from "yaml";
import { z } from "zod";
import { SUITE_FOLDER } from "../suite-folder.ts";
import { type Case, readCase } from "./cases.ts";
import { type Label, type Labels, Remark } from "./labels.ts";

const Files = z.record(z.string(), z.string());
type Files = z.infer<typeof Files>;

/** Placed by the code that it quotes, so that editing a case can't leave it on the wrong line. */
const QuotingLabel = Remark.extend({ code: z.string().trim().min(1) });

const SuiteFile = z.strictObject({
  language: z.string(),
  title: z.string(),
  /** The repository before the change. */
  files: Files,
  edits: z.array(z.strictObject({ path: z.string(), replace: z.string(), with: z.string() })),
  expected: z.array(QuotingLabel),
  rejected: z.array(QuotingLabel).default([]),
});

export interface SuiteChange extends Labels {
  name: string;
  language: string;
  title: string;
  before: Files;
  after: Files;
}

export async function readSuite(folder = SUITE_FOLDER): Promise<SuiteChange[]> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(".yaml")).sort();
  return Promise.all(
    names.map(async (name) =>
      parseSuiteChange(basename(name, ".yaml"), await readFile(join(folder, name), "utf8")),
    ),
  );
}

export function parseSuiteChange(name: string, yaml: string): SuiteChange {
  const { files: before, edits, expected, rejected, ...rest } = SuiteFile.parse(parse(yaml));
  const after = { ...before };

  function around(path: string, quote: string): [string, string] {
    const [start, end, ...more] = (after[path] ?? "").split(quote);
    if (start !== undefined && end !== undefined && more.length === 0) return [start, end];
    throw new Error(`In the suite's ${name}, ${path} must hold this exactly once: ${quote}`);
  }
  function placed({ code, ...remark }: z.infer<typeof QuotingLabel>): Label {
    const startLine = around(remark.path, code)[0].split("\n").length;
    return { ...remark, startLine, endLine: startLine + code.split("\n").length - 1 };
  }

  for (const edit of edits) after[edit.path] = around(edit.path, edit.replace).join(edit.with);
  const labels = { expected: expected.map(placed), rejected: rejected.map(placed) };
  return { ...rest, ...labels, name, before, after };
}

/** Commits the changes to a new repository in `folder`, so that they are read as real ones are. */
export async function casesFromSuite(
  changes: SuiteChange[],
  folder: string,
  setup: Setup,
): Promise<Case[]> {
  const { env } = setup;
  const history = changes.flatMap(({ name, before, after }) => [
    renderCommit(`${name}-base`, before),
    renderCommit(`${name}-head`, after, `${name}-base`),
  ]);
  git(folder, env, ["init", "--quiet"]);
  git(folder, env, ["fast-import", "--quiet"], history.join(""));
  const repository = await findRepository(folder);
  if (!repository) throw new Error(`Git made no repository in ${folder}.`);
  return Promise.all(
    changes.map((change) =>
      readCase(setup, repository, {
        ...change,
        base: `${change.name}-base`,
        head: `${change.name}-head`,
      }),
    ),
  );
}

/** In the language of `git fast-import`. */
function renderCommit(branch: string, files: Files, parent?: string): string {
  const entries = Object.entries(files).map(
    ([path, text]) => `M 100644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`,
  );
  const from = parent ? `from refs/heads/${parent}\n` : "";
  return `commit refs/heads/${branch}\ncommitter Revtrace <> 0 +0000\ndata 0\n${from}${entries.join("")}\n`;
}

function git(cwd: string, { PATH }: NodeJS.ProcessEnv, args: string[], input?: string): void {
  // An inherited GIT_DIR, as in a hook, would put the suite into the user's own repository.
  const env = { PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  try {
    execFileSync("git", args, { cwd, env, input, stdio: "pipe" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    throw new InputError("The suite needs git. Install it, and put it on the PATH.");
  }
}
