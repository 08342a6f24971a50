import type { ContextSource, Workspace } from "@revtrace/core";
import { z } from "zod";
import type { RunMasker } from "../change/mask-run.ts";
import { hashJson } from "../shared/digest.ts";
import type { Rules } from "../shared/rules.ts";
import { findDefinition, MOST_DEFINITIONS } from "./lookups/find-definition.ts";
import { MOST_LINES, readFile } from "./lookups/read-file.ts";
import { MOST_HITS, search } from "./lookups/search.ts";
import type { LookupResult, LookupSources } from "./lookups/sources.ts";

export type { LookupResult, LookupSources };

/** Undefined without a repository, where nothing can be looked up. */
export function toLookupSources(
  services: { workspace: Workspace | undefined; context: ContextSource | undefined; rules: Rules },
  masker: RunMasker,
): LookupSources | undefined {
  const { workspace, context, rules } = services;
  return workspace && { workspace, context, masker, ignores: rules.ignores };
}

interface Lookup {
  description: string;
  /** Of its arguments. */
  schema: z.core.JSONSchema.JSONSchema;
  find(args: unknown, sources: LookupSources): Promise<LookupResult>;
}

function lookup<T extends z.ZodObject>(
  description: string,
  args: T,
  find: (args: z.infer<T>, sources: LookupSources) => Promise<LookupResult>,
): Lookup {
  // Every call to a model pays for the schema, so it names no dialect.
  const { $schema: _, ...schema } = z.toJSONSchema(args, { io: "input" });
  return { description, schema, find: (given, sources) => find(args.parse(given), sources) };
}

/** The tools: all read-only, and confined by the workspace to the change's two sides and its dependencies. */
export const LOOKUPS = new Map<string, Lookup>(
  Object.entries({
    read_file: lookup(
      `Reads up to ${MOST_LINES} lines of a file. base: as before the change.`,
      z.object({
        path: z.string(),
        start_line: z.number().optional(),
        end_line: z.number().optional(),
        base: z.boolean().optional(),
      }),
      readFile,
    ),
    search: lookup(
      `Finds exact text on one line, no regex: up to ${MOST_HITS} hits, code before tests. path: a file or folder. package: search that installed dependency instead.`,
      z.object({ text: z.string(), path: z.string().optional(), package: z.string().optional() }),
      search,
    ),
    find_definition: lookup(
      `Shows up to ${MOST_DEFINITIONS} definitions of name or Owner.name in the repository.`,
      z.object({ name: z.string() }),
      ({ name }, sources) => findDefinition(name, sources),
    ),
  }),
);

/** Line numbers are left out, so that code which only moved counts as the same. */
export function hashLookupResult({ snippets, note }: LookupResult): string {
  return hashJson([snippets.map(({ path, text }) => [path, text]), note]);
}
