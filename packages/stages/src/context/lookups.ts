import { posix } from "node:path";
import type { ContextSource, Snippet, Workspace } from "@revtrace/core";
import { cutAfter } from "@revtrace/core/internal";
import { SecretMasker } from "@revtrace/secrets";
import { z } from "zod";
import type { RunMasker } from "../change/mask-run.ts";
import { withoutOutputs } from "../change/notebook/outputs.ts";
import { hashJson } from "../shared/digest.ts";
import { maskSnippet } from "../shared/masks.ts";

export interface LookupSources {
  workspace: Workspace;
  context: ContextSource | undefined;
  masker: RunMasker;
}

/** Undefined without a repository, where nothing can be looked up. */
export function toLookupSources(
  { workspace, context }: { workspace: Workspace | undefined; context: ContextSource | undefined },
  masker: RunMasker,
): LookupSources | undefined {
  return workspace && { workspace, context, masker };
}

/** What a tool found, with its secrets masked. */
export interface LookupResult {
  snippets: Snippet[];
  /** That there was nothing, or that there is more. */
  note: string;
}

interface Lookup {
  description: string;
  /** Of its arguments. */
  schema: z.core.JSONSchema.JSONSchema;
  find(args: unknown, sources: LookupSources): Promise<LookupResult>;
}

const MOST_LINES = 200;
const MOST_MATCHES = 30;
const LONGEST_LINE = 300;
const NO_SUCH_FILE = "Error: the revision has no such text file.";
const NOT_UTF8 = "The file is not UTF-8, so its text outside ASCII is garbled here.";
const WHY_UNREAD: Record<string, string> = {
  submodule: "That path is in a submodule, whose code exists but can't be read.",
  lfs: "The file exists, but its content is in Git LFS and can't be read.",
  filtered: "The file exists, but it is behind a git filter and can't be read.",
};

function lookup<T extends z.ZodObject>(
  description: string,
  args: T,
  find: (args: z.infer<T>, sources: LookupSources) => Promise<LookupResult>,
): Lookup {
  // Every call to a model pays for the schema, so it names no dialect.
  const { $schema: _, ...schema } = z.toJSONSchema(args, { io: "input" });
  return { description, schema, find: (given, sources) => find(args.parse(given), sources) };
}

/** Masked as a whole, since a few lines alone may not show that they are part of a key. */
export async function maskedLines(
  path: string,
  workspace: Workspace,
  masker = new SecretMasker(),
): Promise<string[] | undefined> {
  const text = await withoutOutputs(workspace).readFile(path, "head");
  return text === null
    ? undefined
    : masker
        .mask(text, { path })
        .replace(/\r?\n$/, "")
        .split(/\r?\n/);
}

async function search(
  text: string,
  paths: string[],
  wholeWords: boolean,
  { workspace, masker }: LookupSources,
): Promise<LookupResult> {
  const query = {
    texts: [text],
    wholeWords,
    limit: MOST_MATCHES,
    ...(paths.length > 0 && { paths }),
  };
  const { matches, truncated, caveat } = await workspace.search(query);
  await masker.learnAround(matches.map((match) => match.text));
  const snippets: Snippet[] = [];
  for (const [path, inFile] of Map.groupBy(matches, (match) => match.path)) {
    const lines = await maskedLines(path, workspace, masker);
    for (const { line } of inFile) {
      // A match inside a secret would let the model spell it out, letter by letter.
      const masked = lines?.[line - 1];
      if (masked?.includes(text))
        snippets.push({ path, startLine: line, text: cutAfter(masked, LONGEST_LINE) });
    }
  }
  // The note must not reveal matches that lie inside secrets either.
  const more = truncated && snippets.length > 0 ? "There are more matches; narrow the search." : "";
  const note = more || (snippets.length === 0 ? "No matches." : "");
  return { snippets, note: caveat ? `${note} ${caveat}`.trim() : note };
}

/** The tools: all read-only, and confined by the workspace to the revision under review. */
export const LOOKUPS = new Map<string, Lookup>(
  Object.entries({
    read_file: lookup(
      `Reads up to ${MOST_LINES} lines of a file.`,
      z.object({ path: z.string(), start_line: z.number().optional() }),
      async (args, { workspace, masker }) => {
        const path = posix.normalize(args.path);
        const startLine = Math.max(Math.floor(args.start_line ?? 1), 1);
        const lines = await maskedLines(path, workspace, masker);
        const kind = (await workspace.describeFile?.(path, "head"))?.kind;
        if (!lines) return { snippets: [], note: WHY_UNREAD[kind ?? ""] ?? NO_SUCH_FILE };
        const shown = lines.slice(startLine - 1, startLine - 1 + MOST_LINES);
        if (shown.length === 0) return { snippets: [], note: "The file ends before that line." };
        await masker.learnAround(shown);
        const text = shown
          .map((line) => cutAfter(masker.maskCopies(line, { path }), LONGEST_LINE))
          .join("\n");
        const more = startLine + shown.length <= lines.length ? "The file goes on." : "";
        const note = kind === "unknown-encoding" ? `${NOT_UTF8} ${more}`.trim() : more;
        return { snippets: [{ path, startLine, text }], note };
      },
    ),
    search: lookup(
      "Finds the lines that hold an exact text, in the repository or under one path.",
      z.object({ text: z.string(), path: z.string().optional() }),
      ({ text, path }, sources) => search(text, path ? [path] : [], false, sources),
    ),
    find_definition: lookup(
      "Shows where a function, class, type or constant is defined.",
      z.object({ name: z.string() }),
      async ({ name }, sources) => {
        const found = (await sources.context?.definitionsOf(name, sources.workspace)) ?? [];
        if (found.length === 0) return search(name, [], true, sources);
        return { snippets: await sources.masker.maskDeep(found.map(maskSnippet)), note: "" };
      },
    ),
  }),
);

/** Line numbers are left out, so that code which only moved counts as the same. */
export function hashLookupResult({ snippets, note }: LookupResult): string {
  return hashJson([snippets.map(({ path, text }) => [path, text]), note]);
}
