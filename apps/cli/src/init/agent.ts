import { join } from "node:path";
import type { Repository } from "@revtrace/workspace";
import { isTaken, writeNew } from "./new-file.ts";
import { renderSkill } from "./skill.ts";

/** Codex, Cursor and Gemini CLI read the first, and Claude Code the second. */
const SKILL_FILES = [".agents/skills/revtrace/SKILL.md", ".claude/skills/revtrace/SKILL.md"];

/** Installs the skill, and yields what the user should know. */
export async function* installSkill(
  repository: Repository,
  ownCommand: string[] | undefined,
): AsyncIterable<string> {
  // One at a time, since one folder is often a link to the other.
  for (const name of SKILL_FILES) {
    const path = join(repository.root, name);
    const isKept = isTaken(path);
    if (!isKept) await writeNew(repository, path, renderSkill(ownCommand));
    yield isKept ? `Kept ${name}, which exists.` : `Wrote ${name}.`;
  }
}

export function describeMcpSettings([command, ...start]: string[] = ["revtrace"]): string {
  const args = [...start, "mcp"];
  const toJson = (server: object): string => JSON.stringify({ mcpServers: { revtrace: server } });
  // Cursor may start a server in the home folder.
  const inWorkspace = [...args, "--repo", `\${workspaceFolder}`];
  return `Commit the skill, and ask your agent to "review this branch with Revtrace".
A shell is all that it needs. To give it the MCP server too, add these to your project:

Claude Code, in .mcp.json:
  ${toJson({ command, args })}

Codex, in .codex/config.toml:
  [mcp_servers.revtrace]
  command = ${JSON.stringify(command)}
  args = ${JSON.stringify(args)}

Cursor, in .cursor/mcp.json:
  ${toJson({ type: "stdio", command, args: inWorkspace })}

Gemini CLI, in .gemini/settings.json:
  ${toJson({ command, args })}

Add "--run-checks" to the args to let it run your linters and tests.`;
}
