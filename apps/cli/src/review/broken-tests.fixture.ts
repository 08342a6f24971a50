import type { Report } from "@revtrace/core";
import { createReviewer } from "@revtrace/stages";
import { findRepository } from "@revtrace/workspace";

/** Reviews a repository's uncommitted change in this process, with its checks and no model. */
export async function reviewWithChecks(
  { path }: { path: string },
  staged = false,
): Promise<Report> {
  const repository = await findRepository(path);
  if (!repository) throw new Error(`${path} is not a repository.`);
  const { diff, revisions } = await repository.readChange({ base: "HEAD", staged });
  return createReviewer({ model: "none", checks: repository.checksAt(revisions) }).review({ diff });
}

/** The status, and each finding's place and title without its tag. */
export function summarise({ status, findings }: Report): string[] {
  const titles = findings.map(({ path, line, title }) => `${path}:${line} ${title}`);
  return [status, ...titles.map((title) => title.replace(/ \[\w+\]$/, ""))];
}

export function withScript(test: string, more: object = {}): Record<string, string> {
  return { "package.json": JSON.stringify({ scripts: { test }, ...more }) };
}
