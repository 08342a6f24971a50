import { IterableReadableStream } from "@langchain/core/utils/stream";

/**
 * Passes a graph's stream on, and says when the graph has ended, whether or not anyone reads it.
 * As with LangGraph's own stream, a reader that leaves early aborts the graph.
 */
export function followStream(
  source: ReadableStream<unknown>,
  onEnd: (error?: unknown) => void,
): IterableReadableStream<unknown> {
  const reader = source.getReader();
  let cancelled = false;
  const forward = async (controller: ReadableStreamDefaultController): Promise<void> => {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      controller.enqueue(next.value);
    }
    if (cancelled) return;
    onEnd();
    controller.close();
  };
  return new IterableReadableStream({
    start(controller) {
      forward(controller).catch((error) => {
        onEnd(error);
        controller.error(error);
      });
    },
    cancel(reason) {
      cancelled = true;
      onEnd(reason ?? new DOMException("The graph's stream was cancelled.", "AbortError"));
      return reader.cancel(reason);
    },
  });
}
