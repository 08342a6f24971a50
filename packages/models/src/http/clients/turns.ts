import type { BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { withHonestUsage } from "./client.ts";
import { recoverMalformedCall, rejectsTools, withCheckedCalls } from "./tool-calls.ts";
import {
  hasMalformedCall,
  hasUserAfterTool,
  withoutEmptyReplies,
  withToolsAsText,
} from "./tool-history.ts";

interface ToolOptions {
  tools?: unknown[] | undefined;
  tool_choice?: unknown;
}

/** What LangChain gives a model's `_generate`. */
export type Turn<Model extends { ParsedCallOptions: object }> = [
  BaseMessage[],
  Model["ParsedCallOptions"],
];

type Generate<Options> = (messages: BaseMessage[], options: Options) => Promise<ChatResult>;

export interface ToolQuirks {
  /** Where tools and a reply schema exclude each other, the call option that holds the schema. */
  exclusiveSchema?: string | undefined;
  /** Whether an error means that the server takes no tools. */
  rejects?(error: unknown): boolean;
}

/** Fits each turn of a conversation to what one server can do with tools. */
export class Turns {
  readonly #quirks: ToolQuirks;
  #takesTools = true;

  constructor(quirks: ToolQuirks = {}) {
    this.#quirks = quirks;
  }

  async take<Options extends ToolOptions>(
    history: BaseMessage[],
    options: Options,
    send: Generate<Options>,
  ): Promise<ChatResult> {
    const messages = withoutEmptyReplies(history);
    const generate: Generate<Options> = async (...turn) =>
      withHonestUsage(withCheckedCalls(await send(...turn)));
    const { exclusiveSchema, rejects = rejectsTools } = this.#quirks;
    const withoutTools = (): Promise<ChatResult> =>
      generate(withToolsAsText(messages), { ...options, tools: undefined, tool_choice: undefined });

    // On a turn that may call no tool, the schema is worth more than the tools' definitions.
    const prefersSchema = exclusiveSchema && options.tool_choice === "none";
    if (!options.tools?.length || !this.#takesTools || prefersSchema) return withoutTools();

    // Servers reject a malformed call in the history, and Mistral's models a user after a tool.
    const needsText = hasMalformedCall(messages) || (exclusiveSchema && hasUserAfterTool(messages));
    try {
      return await generate(
        needsText ? withToolsAsText(messages) : messages,
        exclusiveSchema ? { ...options, [exclusiveSchema]: undefined } : options,
      ).catch(recoverMalformedCall);
    } catch (error) {
      if (!rejects(error)) throw error;
      const result = await withoutTools();
      // Only now is it certain that the tools were at fault.
      this.#takesTools = false;
      return result;
    }
  }
}
