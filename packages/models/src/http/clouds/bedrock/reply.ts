import type {
  ContentBlock,
  ContentBlockDelta,
  ConverseResponse,
  ConverseStreamOutput,
  ToolUseBlockStart,
} from "@aws-sdk/client-bedrock-runtime";
import { parseJson } from "@revtrace/core/internal";
import { isJson } from "../../sending/events.ts";

export type ConverseReply = Pick<ConverseResponse, "output" | "usage"> & {
  stopReason: string;
  /** The arguments of each call that has no object for them. */
  malformedCalls: string[];
};

function toReply(
  blocks: ContentBlock[],
  { stopReason, usage }: Pick<ConverseResponse, "stopReason" | "usage">,
): ConverseReply | undefined {
  if (!stopReason) return undefined;
  const isMalformed = ({ toolUse }: ContentBlock): boolean => !!toolUse && !isJson(toolUse.input);
  const content = blocks.filter((block) => !isMalformed(block));
  return {
    output: { message: { role: "assistant", content } },
    usage,
    stopReason,
    malformedCalls: blocks.filter(isMalformed).map(({ toolUse }) => String(toolUse?.input)),
  };
}

/** Undefined if it doesn't say how it ended. */
export function readReply(response: ConverseResponse): ConverseReply | undefined {
  return toReply(response.output?.message?.content ?? [], response);
}

function joinBlock(call: ToolUseBlockStart | undefined, deltas: ContentBlockDelta[]): ContentBlock {
  const join = (read: (delta: ContentBlockDelta) => string | undefined): string =>
    deltas.map((delta) => read(delta) ?? "").join("");
  if (call) {
    const text = join(({ toolUse }) => toolUse?.input) || "{}";
    return { toolUse: { ...call, input: (parseJson(text) ?? text) as never } };
  }
  if (!deltas.some((delta) => delta.reasoningContent)) return { text: join(({ text }) => text) };
  const redacted = deltas.flatMap(
    ({ reasoningContent }) => reasoningContent?.redactedContent ?? [],
  );
  if (redacted.length > 0)
    return { reasoningContent: { redactedContent: Buffer.concat(redacted) } };
  const text = join(({ reasoningContent }) => reasoningContent?.text);
  const signature = join(({ reasoningContent }) => reasoningContent?.signature) || undefined;
  return { reasoningContent: { reasoningText: { text, signature } } };
}

/** The reply that a plain request would have got, or undefined if the stream ended early. */
export function joinReply(events: ConverseStreamOutput[]): ConverseReply | undefined {
  const byBlock = Map.groupBy(
    events.filter((event) => event.contentBlockStart ?? event.contentBlockDelta),
    (event) => (event.contentBlockStart ?? event.contentBlockDelta)?.contentBlockIndex,
  );
  const blocks = [...byBlock.values()].map((own) =>
    joinBlock(
      own[0]?.contentBlockStart?.start?.toolUse,
      own.flatMap(({ contentBlockDelta }) => contentBlockDelta?.delta ?? []),
    ),
  );
  return toReply(blocks, {
    stopReason: events.find((event) => event.messageStop)?.messageStop?.stopReason,
    usage: events.find((event) => event.metadata)?.metadata?.usage,
  });
}
