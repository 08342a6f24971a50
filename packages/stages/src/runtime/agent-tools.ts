import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { type StructuredToolInterface, tool } from "@langchain/core/tools";
import type { ToolUse } from "@revtrace/core";
import { errorMessage, fence } from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import { sliceByTokens } from "tokenx";
import { renderSnippets } from "../change/render-diff.ts";
import {
  hashLookupResult,
  LOOKUPS,
  type LookupResult,
  type LookupSources,
} from "../context/lookups.ts";
import type { PastLookup } from "../context/past-lookup.ts";
import { countTokens } from "../shared/tokens.ts";
import type { StageLog } from "./logs/stage-log.ts";

const LARGEST_OUTPUT_TOKENS = 3000;
const NO_ROOM = "There is no room for more output. Answer now.";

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

/** In the order of the calls, which a resumed run repeats, and not that of their answers. */
export function listLookups(messages: readonly BaseMessage[]): PastLookup[] {
  return messages.flatMap((message, at) => {
    const calls = (AIMessage.isInstance(message) && message.tool_calls) || [];
    // Some servers number each reply's calls afresh, so an id tells a call only within its turn.
    const results = messages.slice(at + 1, at + 1 + calls.length).filter(ToolMessage.isInstance);
    return calls.flatMap(({ id, name, args }) => {
      const result = results.find(({ tool_call_id }) => tool_call_id === id);
      const isAnswered = result && result.status !== "error" && result.text !== NO_ROOM;
      return isAnswered ? { name, args, output: result.text } : [];
    });
  });
}

function renderToolOutput({ snippets, note }: LookupResult, maxTokens: number): string {
  if (snippets.length === 0) return note;
  if (maxTokens <= 0) return NO_ROOM;
  const text = renderSnippets(snippets);
  const kept = sliceByTokens(text, 0, maxTokens);
  return `${fence("text", kept)}\n${kept.length < text.length ? "The rest was cut." : note}`.trimEnd();
}
