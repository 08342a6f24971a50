import { type StructuredToolInterface, tool } from "@langchain/core/tools";
import type { ToolUse } from "@revtrace/core";
import { errorMessage, fence } from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import { sliceByTokens } from "tokenx";
import { renderSnippet } from "../change/render-diff.ts";
import {
  hashLookupResult,
  LOOKUPS,
  type LookupResult,
  type LookupSources,
} from "../context/lookups.ts";
import { countTokens } from "../shared/tokens.ts";
import type { StageLog } from "./stage-log.ts";

const LARGEST_OUTPUT_TOKENS = 3000;

/** The tools of one conversation. Together, their outputs stay within `maxTokens`. */
export function createAgentTools(
  sources: LookupSources,
  maxTokens: number,
  log: StageLog,
): StructuredToolInterface[] {
  let tokensLeft = maxTokens;

  return [...LOOKUPS].map(([name, { description, schema, find }]) => {
    const use = async (args: Record<string, unknown>): Promise<ToolUse> => {
      const found = await find(args, sources).catch(
        (error: unknown): LookupResult => ({
          snippets: [],
          note: `Error: ${sources.masker.maskCopies(maskSecrets(errorMessage(error)))}`,
        }),
      );
      const output = renderToolOutput(found, Math.min(tokensLeft, LARGEST_OUTPUT_TOKENS));
      tokensLeft -= countTokens(output);
      const paths = [...new Set(found.snippets.map((snippet) => snippet.path))];
      return { name, args, output, digest: hashLookupResult(found), paths };
    };
    const answer = async (args: Record<string, unknown>): Promise<string> =>
      (await log.useTool({ name, args }, () => use(args))).output;
    return tool(answer, { name, description, schema, verboseParsingErrors: true });
  });
}

function renderToolOutput({ snippets, note }: LookupResult, maxTokens: number): string {
  if (snippets.length === 0) return note;
  if (maxTokens <= 0) return "There is no room for more output. Answer now.";
  const text = snippets.map(renderSnippet).join("\n");
  const kept = sliceByTokens(text, 0, maxTokens);
  return `${fence("text", kept)}\n${kept.length < text.length ? "The rest was cut." : note}`.trimEnd();
}
