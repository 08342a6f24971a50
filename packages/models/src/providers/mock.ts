import { ASSUMED_WINDOW, type Provider, REPLY_SHARE } from "../provider.ts";

/** Answers without a model or a network, so that the pipeline can be tried. */
export const mock: Provider<"mock"> = {
  name: "mock",
  secretVariables: [],
  otherVariables: [],
  hasCredentials: () => false,
  needsCredentials: () => false,
  checkCredentials: () => undefined,
  choose: () => ({ id: "stand-in", baseUrl: null }),
  async connect({ id, contextWindow }) {
    const { StandInModel } = await import("../stand-in/model.ts");
    const window = Math.min(contextWindow ?? Infinity, ASSUMED_WINDOW);
    return {
      model: new StandInModel({}),
      driver: {
        provider: "mock",
        id,
        standIn: true,
        mayCutPrompts: false,
        takesTools: false,
        contextWindow,
        maxOutputTokens: Math.ceil(window * REPLY_SHARE),
        price: () => 0,
        replySettings: (replyName) => ({ replyName }),
        async send(attempt, { signal = new AbortController().signal }) {
          signal.throwIfAborted();
          return attempt(signal);
        },
      },
    };
  },
};
