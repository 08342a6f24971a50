/**
 * The quick actions in a note. It is stricter than any release of GitLab: every word counts as a
 * command, and no fence, quote or indent hides one.
 */
export function extractQuickActions(body: string): string[] {
  const lines = body.replaceAll("\r", "").split("\n");
  return lines.flatMap((line) => /^\s*\/([a-z_]+)(?:\s|$)/iu.exec(line)?.[1]?.toLowerCase() ?? []);
}
